"""The `quriltai` command."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import NoReturn

from teaching import console
from teaching.authoring import command as authoring
from teaching.campaign.arguments import whole_number
from teaching.campaign.campaign import Campaign
from teaching.campaign.chronicle import QUIET, Chronicle
from teaching.campaign.saving import TORN, open_campaign
from teaching.campaign.scenario import bundled_scenarios, load_scenario, typed_path
from teaching.classroom.homework import command as homework
from teaching.classroom.lesson import care
from teaching.classroom.marking import command as marking
from teaching.classroom.teams import command as teams
from teaching.engine.command import EVERYONE
from teaching.engine.errors import BadValue, QuriltaiError
from teaching.engine.wording import MAJOR, NOTABLE
from teaching.hosting.app import command as app
from teaching.hosting.hub import command as hub
from teaching.hosting.site import command as site
from teaching.reference import rules_reference
from teaching.storage.saves import SUFFIX
from teaching.study.export import export
from teaching.study.report import report

DONE, DIFFERS, FAILED, INTERRUPTED = 0, 1, 2, 130
DEFAULT_FOLDER = "~/quriltai-notebooks"
SIMULATED = "This is a simulation: it tells what the rules produced, not what happened in history."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadValue(f"{message}. See “{self.prog} --help”.")


def _parser(with_commands: bool) -> _Parser:
    parser = _Parser(
        prog="quriltai",
        description="With no command, copy the notebooks to your folder and open the first.",
        epilog="Other options, such as --no-browser or --port=8900, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"Quriltai {_version()}")
    parser.add_argument(
        "--folder", default=DEFAULT_FOLDER, help="where your work is kept (default: %(default)s)"
    )
    parser.add_argument("--teacher", action="store_true", help="also copy the guides and keys")
    parser.add_argument(
        "--no-sacks", action="store_true", help="keep orders to sack out of this folder's lessons"
    )
    if not with_commands:
        return parser
    scenario = f"{', '.join(bundled_scenarios())}, or a scenario's folder"
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    run = commands.add_parser("run", help="let the computer play, and print the chronicle")
    run.add_argument("scenario", help=scenario)
    run.add_argument("--seed", type=int, default=0, help="fixes the luck (default: %(default)s)")
    run.add_argument("--turns", type=int, default=20, help="seasons to play (default: %(default)s)")
    run.add_argument(
        "--brief",
        action="store_true",
        help="tell only the great events, and skip seasons with none",
    )
    run.add_argument("--chapter", help="open at this chapter")
    run.add_argument("--reading", help="play under this reading of the evidence")
    run.add_argument(
        "--doctrine",
        action="append",
        default=[],
        metavar="[REALM=]NAME",
        help="the computer player of that realm, or of everyone; may be given again",
    )
    run.set_defaults(command=_run)

    report = commands.add_parser("report", help="write a save's report, as one HTML file")
    report.add_argument("save", help="a .quriltai file")
    report.add_argument("output", nargs="?", help="default: SAVE's name with .html, beside it")
    report.set_defaults(command=_report)

    export = commands.add_parser("export", help="write a save's figures and tables to a folder")
    export.add_argument("save", help="a .quriltai file")
    export.add_argument(
        "output", nargs="?", metavar="folder", help="default: SAVE's name with -export, beside it"
    )
    export.set_defaults(command=_export)
    for each in (report, export):
        each.add_argument("--other", metavar="SAVE", help="a second campaign to compare it with")

    verify = commands.add_parser("verify", help="check that a save follows from its orders")
    verify.add_argument("file", help="a .quriltai file")
    verify.set_defaults(command=_verify)

    rules = commands.add_parser("rules", help="print a scenario's rules as Markdown")
    rules.add_argument("scenario", help=scenario)
    rules.set_defaults(command=_rules)
    homework.add_parser(commands)
    marking.add_parser(commands, _open_notebook)
    teams.add_parser(commands)
    authoring.add_parser(commands, _open_notebook)
    app.add_parser(commands)
    hub.add_parser(commands)
    site.add_parser(commands)
    return parser


def _version() -> str:
    try:
        return metadata.version("quriltai")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _open_notebooks(options: argparse.Namespace, lab_options: list[str]) -> int:
    # JupyterLab is slow to import, and the other commands do without it.
    from teaching.launcher import lab, notebooks

    folder = typed_path(options.folder, "a folder").absolute()
    lab.check_options(lab_options)
    for notice in notebooks.hand_out(folder, options.teacher):
        console.say(notice)
    if options.teacher:
        console.say(f"The guides and keys are in {folder / notebooks.TEACHER}")
    if options.no_sacks:
        care.turn_sacks_off(folder)
    if care.sacks_are_off(folder):
        console.say(f"Orders to sack are off in the lessons. To allow them, delete {care.SWITCH}.")
    lab.serve(folder, notebooks.first_notebook(), lab_options, console.say)
    return DONE


def _open_notebook(folder: Path, notebook: str) -> None:
    from teaching.launcher import lab

    lab.serve(folder, notebook, [], console.say)


def _run(options: argparse.Namespace) -> int:
    turns = whole_number(options.turns, "--turns")
    pairs = (each.rpartition("=") for each in options.doctrine)
    campaign = Campaign(
        options.scenario,
        seed=options.seed,
        chapter=options.chapter,
        reading=options.reading,
        doctrines={realm or EVERYONE: name for realm, _, name in pairs},
    )
    game, weight = campaign.game, MAJOR if options.brief else NOTABLE
    console.say(f"{campaign.scenario.title} (seed {campaign.seed})")
    console.say(SIMULATED)
    is_silent = True
    while campaign.turn < turns and not campaign.is_over:
        (season,) = Chronicle([game.step()], game.setting.calendar, weight).seasons
        if season.lines or not options.brief:
            is_silent = False
            console.say()
            console.say(season.date)
            for line in season.lines or [QUIET]:
                console.say(line, indent=2)
    if is_silent and campaign.turn:
        console.say()
        console.say("No great event happened.")
    console.say()
    for line in repr(campaign).splitlines():
        console.say(line)
    return DONE


def _opened(save: str) -> Campaign:
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        campaign = open_campaign(save)
    if TORN in campaign.notices:
        console.complain(TORN)
    return campaign


def _to_write(options: argparse.Namespace, ending: str) -> tuple[Campaign, Path, Campaign | None]:
    campaign = _opened(options.save)
    other = None if options.other is None else _opened(options.other)
    if options.output is not None:
        return campaign, typed_path(options.output, "a file or a folder"), other
    save = typed_path(options.save, "a save")
    return campaign, save.with_name(save.name.removesuffix(SUFFIX) + ending), other


def _report(options: argparse.Namespace) -> int:
    written = report(*_to_write(options, ".html"))
    console.say(f"Wrote {written}. Open it in a browser.")
    return DONE


def _export(options: argparse.Namespace) -> int:
    written = export(*_to_write(options, "-export"))
    console.say(f"Wrote {len(written)} files in {written[0].parent}.")
    return DONE


def _verify(options: argparse.Namespace) -> int:
    verdict = _opened(options.file).verify()
    with suppress(console.ReaderLeft):  # the exit status must give the verdict all the same
        console.say(repr(verdict))
    return {"verified": DONE, "differs": DIFFERS, "cannot verify": FAILED}[verdict.status]


def _rules(options: argparse.Namespace) -> int:
    console.write(rules_reference(load_scenario(options.scenario)))
    return DONE


def _obey(arguments: Sequence[str]) -> int:
    if arguments and (not arguments[0].startswith("-") or {"-h", "--help"} & set(arguments)):
        options = _parser(with_commands=True).parse_args(arguments)
        return int(options.command(options))
    options, lab_options = _parser(with_commands=False).parse_known_args(arguments)
    return _open_notebooks(options, lab_options)


def main(arguments: Sequence[str] | None = None) -> int:
    console.prepare()
    try:
        return _obey(sys.argv[1:] if arguments is None else arguments)
    except console.ReaderLeft:
        return DONE
    except KeyboardInterrupt:
        return INTERRUPTED
    except (QuriltaiError, OSError) as error:
        console.complain(str(error))
    except Exception as fault:
        if sys.flags.dev_mode:
            raise
        console.complain(
            f"Something went wrong in Quriltai itself: {fault!r}. "
            "For the details, set PYTHONDEVMODE=1 and run it again."
        )
    return FAILED
