"""A completion model that returns the given outputs in order, and then repeats the last."""

from handrail.agent.completion import Completion


class ScriptedCompleter:
    def __init__(self, outputs):
        self.outputs, self.prompts = list(outputs), []

    async def complete(self, prefix, prompt, *, max_tokens, **options):
        self.prompts.append(prompt)
        output = self.outputs.pop(0) if len(self.outputs) > 1 else self.outputs[0]
        if isinstance(output, Exception):
            raise output
        return output if isinstance(output, Completion) else Completion(f" {output}\n", 1, 1, True)

    async def cache_prefix(self, prefix):
        pass
