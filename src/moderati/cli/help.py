"""A command's help: its options under headings, in plain words, and then its examples."""

from inspect import cleandoc
from typing import Any

from typer.core import TyperArgument, TyperCommand

_EXAMPLES = "\n\nExamples:\n"


class Command(TyperCommand):
    """Its docstring's last paragraph may be `Examples:`, with a command line on each line."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        about, _, examples = cleandoc(self.help or "").partition(_EXAMPLES)
        parameters: list[Any] = self.get_params(ctx)
        arguments = [str(each.metavar) for each in parameters if isinstance(each, TyperArgument)]
        formatter.write_usage(ctx.command_path, " ".join(["[OPTIONS]", *arguments]))
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(about)
        sections: dict[str, list[tuple[str, str]]] = {}
        for each in parameters:
            heading = "Arguments" if isinstance(each, TyperArgument) else each.rich_help_panel or "Options"
            sections.setdefault(heading, []).append((_spelling(each), _meaning(each)))
        for heading in sorted(sections, key=lambda heading: heading == "Options"):
            with formatter.section(heading):
                formatter.write_dl(sections[heading])
        if examples:
            formatter.write(f"\nExamples:\n{examples}\n")


def _spelling(parameter: Any) -> str:
    if isinstance(parameter, TyperArgument):
        return str(parameter.metavar).strip("[].")
    names = [*sorted(parameter.opts, key=len), *parameter.secondary_opts]
    return f"{', '.join(names)} {parameter.metavar or ''}".rstrip()


def _meaning(parameter: Any) -> str:
    usual = parameter.default
    left_out = "" if usual is None or isinstance(usual, bool) else f" Left out, {usual}."
    return f"{parameter.help}{left_out}"
