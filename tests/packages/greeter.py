from importlib import import_module, metadata, resources

from shared.words import HELLO


def greet(style):
    name = (resources.files(__name__) / "texts" / "name é.txt").read_text("utf-8").strip()
    apply = import_module(f"{__name__}.styles.{style}").apply
    return apply(f"{HELLO} {name} {metadata.version(__name__)}")
