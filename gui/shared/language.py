"""Translation. Every text is filed under one context, so that the model's messages are found too."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from model.base.errors import Message
from resources import FOLDER

CONTEXT = "Digitlab"
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
_installed: list[QTranslator] = []


def tr(template: str, /, **arguments: object) -> str:
    return said(Message(template, **arguments))


def said(message: Message) -> str:
    return message.render(translated)


def translated(text: str) -> str:
    return QCoreApplication.translate(CONTEXT, text)


def use_language(code: str) -> None:
    """`code` is one of LANGUAGES, or "system"."""
    if code == "system":
        code = "zh_CN" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in (("qtbase", qt_folder), ("digitlab", str(FOLDER / "translations"))):
        translator = QTranslator()
        if code != "en" and translator.load(f"{name}_{code}", folder):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)
