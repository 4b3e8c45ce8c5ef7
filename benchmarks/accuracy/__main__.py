"""Writes every set's two halves: python -m benchmarks.accuracy DATA OUTPUT."""

import argparse
from pathlib import Path

from benchmarks.accuracy import home_assistant, industrial, ohf_intents, slurp

CONVERTERS = {
    "home-assistant-datasets": home_assistant.convert_dataset,
    "ohf-intents": ohf_intents.convert_dataset,
    "slurp": slurp.convert_dataset,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("data", type=Path, help=f"the folder that holds {', '.join(CONVERTERS)}")
    parser.add_argument("output", type=Path, help="where work/ and test/ are written")
    arguments = parser.parse_args()
    for cases in industrial.convert_dataset():
        print(cases.write_files(arguments.output))
    for directory_name, convert in CONVERTERS.items():
        if not (arguments.data / directory_name).is_dir():
            print(f"{arguments.data / directory_name} is not there, so its sets are not written.")
            continue
        for cases in convert(arguments.data / directory_name):
            print(cases.write_files(arguments.output))


if __name__ == "__main__":
    main()
