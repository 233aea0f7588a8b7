"""In a student's whole folder, as a hub or the app keeps it, the files that are not handed in."""

from collections.abc import Mapping
from pathlib import PurePosixPath as Name

from teaching.classroom import handin
from teaching.storage import saves

_AUTOSAVES, _DEBRIEF = "autosaves", "debrief"
# The hub gives every student the first of these, and the app the second.
_SIGNS = ("index.ipynb", "return-code.txt")
_HANDED_OUT = (".ipynb", ".toml")


def passed_over(modified: Mapping[str, float]) -> set[str]:
    """Of these files, given with their times, those that Quriltai itself put there.

    A student with no hand-in keeps their saves or else their last autosave, and so is still seen.
    """
    names = {Name(name): name for name in modified}
    signed = {name.parent for name in names if name.name in _SIGNS and name.parent.parts}
    homes = signed | {
        Name(*name.parts[: name.parts.index(_AUTOSAVES)])
        for name in names
        if _AUTOSAVES in name.parent.parts and signed.isdisjoint(name.parents)
    }
    held: dict[Name, list[Name]] = {home: [] for home in homes}
    for name in names:
        if home := next((folder for folder in name.parents if folder in homes), None):
            held[home].append(name)
    passed: set[Name] = set()
    for home, files in held.items():
        automatic = {name for name in files if _AUTOSAVES in name.parent.parts}
        kept = {name for name in files if name.suffix.lower() == saves.SUFFIX}
        handins = {name for name in files if handin.SUFFIX in name.name.lower()}
        if handins:
            passed |= {name for name in kept if _DEBRIEF in name.relative_to(home).parts}
        elif kept and kept <= automatic:
            automatic.remove(max(kept, key=lambda name: (modified[names[name]], name)))
        passed |= automatic - handins
        if home in signed:
            passed |= {name for name in files if name.suffix in _HANDED_OUT or name.name in _SIGNS}
    return {names[name] for name in passed}
