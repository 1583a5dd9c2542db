import asyncio
import re
from pathlib import Path

import pytest

import inputframe
from inputframe import Headless, Keeper, MemoryStore, button

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]


def read_code_blocks(doc, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / doc).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "doc",
    [
        "README.md",
        "docs/actions.md",
        "docs/assets.md",
        "docs/host.md",
        "docs/languages.md",
        "docs/movement.md",
        "docs/pygame.md",
        "docs/rebinding.md",
        "docs/touch.md",
    ],
)
def test_the_examples_run(doc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for text in read_code_blocks(doc, "yaml"):
        Path(text.split()[1]).write_text(text)
    namespace = {"__name__": "__main__"}
    assert read_code_blocks(doc, "python")
    for code in read_code_blocks(doc, "python"):
        if "asyncio.run" not in code:
            exec(code, namespace)
            continue
        Path("main.py").write_text(code)
        with Headless("main.py") as game:
            game.submit("<Keyboard>/escape", 1)
            game.step(3)
            assert game.controls.frame.frame_index == 4


def test_the_documented_records_load_without_notices(create_input):
    texts = dict(
        zip(
            ("bindings.json", "preferences.json", "pads.json"),
            read_code_blocks("docs/formats.md", "json")[:3],
            strict=True,
        )
    )
    controls, notices = create_input(jump=button("<Keyboard>/space", preferences=["toggle"])), []
    asyncio.run(Keeper(controls.bindings, MemoryStore(texts), notices.append).load())
    assert controls.save_bindings() == texts["bindings.json"].strip()
    assert (controls.bindings.get_preference("jump").toggle, controls.bindings.rumble, notices) == (
        True,
        0.5,
        [],
    )


@pytest.mark.parametrize("doc", PAGES, ids=lambda doc: doc.name)
def test_links_between_pages_have_existing_targets(doc):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", doc.read_text("utf-8"))
    assert [target for target in targets if not (doc.parent / target).exists()] == []


def test_every_public_name_has_a_docstring():
    public_objects = [getattr(inputframe, name) for name in inputframe.__all__]
    library_callables = [
        member
        for member in public_objects
        if callable(member) and member.__module__.startswith("inputframe")
    ]
    assert [
        member for member in library_callables if not member.__doc__ or member.__doc__.endswith(")")
    ] == []


def test_identifiers_in_the_architecture_page_exist_in_the_source():
    paths = [*(ROOT / "game/inputframe").rglob("*.py"), *(ROOT / "web").rglob("*.[jp][sy]")]
    source = " ".join(f"{path.relative_to(ROOT)} {path.read_text('utf-8')}" for path in paths)
    quoted = re.findall(r"(?<!`)`([\w./]+)`", (ROOT / "docs/architecture.md").read_text("utf-8"))
    names = set(re.findall(r"\w+", " ".join(quoted)))
    assert len(names) > 80
    assert names - set(re.findall(r"\w+", source)) == set()
