"""python -m tests.tools.translations: bring the Chinese .ts file up to date with the source, and compile it.

Qt's own extractor cannot see the model's messages or the lessons, so the texts are gathered here.
"""

import ast
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from gui.shared.language import CONTEXT
from model.lessons import course
from resources import FOLDER

SOURCE = FOLDER / "translations" / "digitlab_zh_CN.ts"
SPEAKERS = {"tr", "Message", "DigitlabError", "FileError", "DamagedError"}


def texts_in_use():
    steps = [step for lesson in course() for step in lesson.steps]
    texts = [lesson.title for lesson in course()]
    texts += [text for step in steps for text in (step.question, *step.options, step.text) if text]
    for path in sorted(
        path for package in ("gui", "model") for path in (FOLDER.parent / package).rglob("*.py")
    ):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_said = isinstance(node, ast.Call) and getattr(node.func, "id", "") in SPEAKERS
            if is_said and isinstance(node.args[0], ast.Constant):
                texts.append(node.args[0].value)
    return list(dict.fromkeys(texts))


def stored_translations():
    messages = ElementTree.parse(SOURCE).iter("message")
    return {message.findtext("source"): message.findtext("translation") for message in messages}


def write(translations):
    root = ElementTree.Element("TS", version="2.1", language="zh_CN")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for text in texts_in_use():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = text
        marks = {} if translations.get(text) else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", marks).text = translations.get(text)
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(SOURCE, "utf-8", xml_declaration=True)
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), SOURCE], check=True)


if __name__ == "__main__":
    write(stored_translations())
