"""Aggregates trial results as a table and as JSON."""

import statistics
from collections.abc import Iterator, Mapping, Sequence

import msgspec
from rich.table import Column, Table
from rich.text import Text

from handrail.agent.eval.scoring import TrialResult


class ScoreSummary(msgspec.Struct, frozen=True):
    cases: int
    right: int
    success: float
    wrong_commands: int
    needless_approvals: int
    false_claims: int
    claims_removed: int
    median_prompt_tokens: float
    median_completion_tokens: float
    median_seconds: float

    @classmethod
    def from_results(cls, results: Sequence[TrialResult]) -> ScoreSummary:
        success_count = sum(result.success for result in results)
        return cls(
            cases=len(results),
            right=success_count,
            success=round(success_count / len(results), 4),
            wrong_commands=sum(result.wrong_commands for result in results),
            needless_approvals=sum(result.needless_approvals for result in results),
            false_claims=sum(result.false_claim for result in results),
            claims_removed=sum(result.claim_removed for result in results),
            median_prompt_tokens=statistics.median(result.prompt_tokens for result in results),
            median_completion_tokens=statistics.median(result.completion_tokens for result in results),
            median_seconds=round(statistics.median(result.seconds for result in results), 3),
        )


class Report(msgspec.Struct, frozen=True):
    model: str
    total: ScoreSummary
    by_file: dict[str, dict[str, ScoreSummary]]  # Then by language.
    by_language: dict[str, ScoreSummary]
    by_kind: dict[str, ScoreSummary]
    by_path: dict[str, ScoreSummary]
    results: Sequence[TrialResult]

    @classmethod
    def of(cls, model: str, results: Sequence[TrialResult]) -> Report:
        by_file = {
            file: _summarize_groups(file_results, "language")
            for file, file_results in _group_results(results, "file").items()
        }
        return cls(
            model,
            ScoreSummary.from_results(results),
            by_file,
            _summarize_groups(results, "language"),
            _summarize_groups(results, "kind"),
            _summarize_groups(results, "path"),
            results,
        )

    def to_json(self) -> str:
        return msgspec.json.encode(self, enc_hook=str).decode()

    def format_failures(self) -> list[str]:
        return ["\n".join(_format_failure(result)) for result in self.results if not result.success]

    def build_table(self) -> Table:
        files = {
            f"{file} {language}": summary
            for file, summaries in self.by_file.items()
            for language, summary in summaries.items()
            if len(self.by_file) > 1
        }
        paths = {f"path: {path}": summary for path, summary in self.by_path.items()}
        return create_table(self.model, self.by_kind, files, paths, self.by_language, {"all": self.total})


def create_table(title: str, *sections: Mapping[str, ScoreSummary]) -> Table:
    headers = ("right", "%", "wrong\nsent", "needless\napprovals", "false\nclaims", "tokens\nin+out", "s")
    result_table = Table(
        Column(overflow="fold"),
        *(Column(header, justify="right", no_wrap=True) for header in headers),
        title=Text(title),
        caption="Tokens and seconds are medians per request.",
        collapse_padding=True,
    )
    for section in sections:
        for name, summary in section.items():
            result_table.add_row(
                Text(name),
                f"{summary.right}/{summary.cases}",
                f"{100 * summary.right / summary.cases:.1f}",
                str(summary.wrong_commands),
                str(summary.needless_approvals),
                str(summary.false_claims),
                f"{summary.median_prompt_tokens:.0f}+{summary.median_completion_tokens:.0f}",
                f"{summary.median_seconds:.1f}",
            )
        result_table.add_section()
    return result_table


def _format_failure(result: TrialResult) -> Iterator[str]:
    yield f"{result.id} ({result.kind}, {result.language}, {result.path}): {result.text}"
    yield f"  expected: {'; '.join(result.expected) or 'no command'}"
    yield f"  got:      {'; '.join(result.got) or 'no command'}"
    yield f"  reply:    {' '.join(result.reply.split())}"
    yield f"  problem:  {'; '.join(result.problems)}"


def _group_results(results: Sequence[TrialResult], field: str) -> dict[str, list[TrialResult]]:
    groups: dict[str, list[TrialResult]] = {}
    for result in results:
        groups.setdefault(getattr(result, field), []).append(result)
    return dict(sorted(groups.items()))


def _summarize_groups(results: Sequence[TrialResult], field: str) -> dict[str, ScoreSummary]:
    return {name: ScoreSummary.from_results(group) for name, group in _group_results(results, field).items()}
