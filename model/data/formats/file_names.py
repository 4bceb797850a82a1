"""What the paths of a set's pictures say: which part each is in, and its class."""

import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath

import numpy as np

from model.base.arrays import Pixels
from model.base.errors import DigitlabError
from model.base.names import MOST_CLASSES
from model.data.formats.naming import Role, role_of
from model.data.formats.raw import Labelling

FOLDERS = "folders"
TEACHABLE = "-!-"  # in Teachable Machine's projects, what comes before this is the class
# How much more the groups' mean images differ than chance would have it. A counter gives 1, digits 3 or more.
TELLING = 1.6
SAMPLE = 2000


def classes_and_roles(names: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """For each file: its class folder's name, which is empty if there are no such folders; and its part."""
    parents = [name.replace("\\", "/").rpartition("/")[0].lstrip("/") for name in names]
    parts = _without_parts({PurePosixPath(parent) for parent in set(parents)})
    classes = _class_folders({folder for folder, _ in parts.values()})
    found = {}
    for parent in set(parents):
        folder, role = parts[PurePosixPath(parent)]
        found[parent] = (folder.name, role) if folder in classes else ("", "spare" if classes else role)
    folders, roles = zip(*(found[parent] for parent in parents), strict=True)
    return np.array(folders), np.array(roles, object)


def _without_parts(folders: set[PurePosixPath]) -> dict[PurePosixPath, tuple[PurePosixPath, Role]]:
    """Each folder as it would be without the split, and its part. Among car and bus, train is a class."""
    children = defaultdict(set)
    for folder in folders:
        for each in (folder, *folder.parents)[:-1]:
            children[each.parent].add(each.name)

    def part_of(folder: PurePosixPath) -> Role | None:
        roles = {role_of(name) for name in children[folder.parent]}
        return role_of(folder.name) if None not in roles or {"train", "test"} <= roles else None

    found = {}
    for folder in folders:
        steps = [(each.name, part_of(each)) for each in (folder, *folder.parents)[-2::-1]]
        roles: list[Role] = ["train", *(role for _, role in steps if role)]
        found[folder] = PurePosixPath(*(name for name, role in steps if not role)), roles[-1]
    return found


def _class_folders(folders: set[PurePosixPath]) -> set[PurePosixPath]:
    """One is named by a number, or is one of several. A preview or the like beside them has no class."""
    named = {folder for folder in folders if folder.name}
    siblings = Counter(folder.parent for folder in named)
    homes = {folder.parent for folder in named if folder.name.isdecimal() or siblings[folder.parent] > 1}
    inner = {folder for folder in folders if not any(home.is_relative_to(folder) for home in homes)}
    if homes and (strays := {folder.name for folder in inner if folder.parent not in homes}):
        raise DigitlabError("The folder “{name}” is not beside the folders of the classes.", name=min(strays))
    return inner if homes else set()


def labels_of(
    names: list[str], folders: np.ndarray, images: Pixels, wish: str | None
) -> tuple[np.ndarray | None, Labelling]:
    """From the folders if there are any, and else from that part of the names which goes with the images."""
    stems = [name.replace("\\", "/").rpartition("/")[2].rsplit(".", 1)[0] for name in names]
    sources = {FOLDERS: folders} if (has_folders := bool(folders[0])) else {}
    if all(TEACHABLE in stem for stem in stems):
        sources["name:1"] = np.array([stem.rpartition(TEACHABLE)[0] for stem in stems])
        likely = list(sources)[-1:]
    else:
        sources |= _repeated_parts(stems)
        telling = (
            {name: _telling(labels, images) for name, labels in sources.items()}
            if len(sources) > has_folders
            else {}
        )
        least = max(TELLING, max(telling.values(), default=0) / 2)
        likely = _unlike([name for name in telling if telling[name] >= least], sources)
        if has_folders and (not likely or FOLDERS in likely):
            likely = [FOLDERS]
        elif has_folders:  # they may be the writers, and the names hold the classes
            likely = [FOLDERS, *likely]
    labelling = Labelling.among(sources, likely, wish)
    return sources[labelling.chosen] if labelling.chosen else None, labelling


def _repeated_parts(stems: list[str]) -> dict[str, np.ndarray]:
    words = [re.findall(r"[^\W\d_]+|\d+|[^\w\s.()-]", stem) or [stem] for stem in stems]
    counts = set(map(len, words))
    parts = {f"name:{place + 1}": [each[place] for each in words] for place in range(min(counts))}
    if len(counts) > 1:
        parts["name:last"] = [each[-1] for each in words]
    most = min(MOST_CLASSES, len(stems) / 2)
    return {name: np.array(part) for name, part in parts.items() if 1 < len(set(part)) <= most}


def _unlike(names: list[str], sources: dict[str, np.ndarray]) -> list[str]:
    """Of those that group the pictures alike, only the first."""
    groupings: dict[bytes, str] = {}
    for name in names:
        _, firsts, which = np.unique(sources[name], return_index=True, return_inverse=True)
        groupings.setdefault(firsts[which].tobytes(), name)
    return list(groupings.values())


def _telling(labels: np.ndarray, images: Pixels) -> float:
    """Fisher's F: the variance between the groups' mean images, over that within the groups."""
    rows = np.random.RandomState(0).permutation(len(labels))[:SAMPLE]
    pixels = images[rows].reshape(len(rows), -1).astype(np.float32)
    _, which, counts = np.unique(labels[rows], return_inverse=True, return_counts=True)
    means = (which == np.arange(len(counts))[:, None]) @ pixels / counts[:, None]
    between = counts @ ((means - pixels.mean(0)) ** 2).sum(1) / max(len(counts) - 1, 1)
    within = ((pixels - means[which]) ** 2).sum() / max(len(rows) - len(counts), 1)
    return float(between / (within + 1))
