"""What the name of an array, column, sheet, folder or file says of it, however it is spelt."""

import re
from typing import Literal

# A spare part is classified with the rest, but neither trained nor tested on.
Role = Literal["train", "test", "validation", "spare"]

_ROLES: dict[Role, str] = {
    "validation": r"val|valid|validation|validate|dev|cv|验证集?",
    "test": r"(public|private)?test(s|ing)?|te|tst|t10k|eval|evaluation|holdout|heldout|测试集?",
    "train": r"train(ing)?|tr|trn|训练集?",
}
_OF_LABELS = r"y|t|labels?|lbls?|targets?|class(es)?|digits?|category|标签"
_OF_IMAGES = r"x|images?|imgs?|data|features|inputs?|pixels"
_AFFIX = rf"(?:{_OF_LABELS}|{_OF_IMAGES}|set|mat|split)?"


def words_of(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return re.findall(r"t10k|[^\W\d_]+|\d+", spaced)


def role_of(name: str) -> Role | None:
    """X_test, Xte, testSet and t10k-images all hold test images."""
    found = (role for word in words_of(name)[::-1] for role in _ROLES if _says(word, role))
    return next(found, None)


def roles_in(name: str, values: list[str]) -> list[Role] | None:
    """Of the different values of a column or array, if it says which images are for testing."""
    role = role_of(name)
    is_flag = without_role(name) in ("", "is", "mask", "for")
    if role in ("train", "test") and is_flag and set(map(str.lower, values)) <= {"0", "1", "false", "true"}:
        other: Role = "test" if role == "train" else "train"
        return [role if value.lower() in ("1", "true") else other for value in values]
    roles = [role for value in values[: len(_ROLES) + 1] if (role := role_of(value))]
    return roles if len(roles) == len(values) and not means_labels(name) else None


def without_role(name: str) -> str:
    """What the names of one array's training and test parts have in common."""
    words = [word for word in words_of(name) for word in _apart_from_role(word)]
    return " ".join(words)


def means_labels(name: str) -> bool:
    """As y_train, labelsmat and true_label do, though not predicted_label."""
    words = [word for word in without_role(name).split() if not re.fullmatch(r"set|true|\d+", word)]
    return bool(words) and all(re.fullmatch(rf"({_OF_LABELS})(mat)?", word) for word in words)


def plain_name(file: str) -> str:
    """Without what only says its format."""
    return re.sub(r"[-._]?(idx\d?|ubyte)|\.(gz|npy|csv|txt)\b", "", file, flags=re.IGNORECASE)


def stem_of_pair(name: str) -> list[str]:
    """What the names of a file of images and of its labels have in common."""
    plain = plain_name(name)
    words = [word for word in without_role(plain).split() if not re.fullmatch(_AFFIX, word)]
    return [role_of(plain) or "", *words]


def in_natural_order(name: str) -> str:
    """A key for sorting that puts 2 before 10."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name.lower())


def _says(word: str, role: Role) -> re.Match[str] | None:
    return re.fullmatch(rf"(?P<before>{_AFFIX}?)(?:{_ROLES[role]})(?P<after>{_AFFIX})", word)


def _apart_from_role(word: str) -> list[str]:
    for role in _ROLES:
        if said := _says(word, role):
            return [part for part in said.group("before", "after") if part]
    return [word]
