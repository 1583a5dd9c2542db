"""The dialog that selects a file to import: the latest export, or a drag-and-dropped file."""

from pathlib import Path

import pygame

from inputframe._model.translation import translate
from inputframe._model.vec2 import Vec2
from inputframe._platforms.desktop import files
from inputframe._platforms.desktop.dialog import ModalDialog


class ImportDialog(ModalDialog):
    """Prompts for a file inside the game window, since SDL 2 has no file chooser."""

    def __init__(self, name: str) -> None:
        super().__init__(max_size=Vec2(440, 104))
        self.selected_path: Path | None = None
        self._name = name
        template = Path(name)
        exported_paths = filter(
            Path.is_file, files.get_downloads_directory().glob(f"{template.stem}*{template.suffix}")
        )
        self._latest_export = max(
            exported_paths, key=lambda path: path.stat().st_mtime, default=None
        )

    def handle_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE and not self.is_closed:
            self.selected_path = Path(event.file)
            self.is_closed = True
            return True
        return super().handle_event(event)

    def _handle_accept(self) -> bool:
        self.selected_path = self._latest_export
        return self.selected_path is not None

    def _get_texts(self) -> tuple[str, str, str]:
        title = translate("Drop {name} on this window", name=self._name)
        path = self._latest_export
        if path is None:
            return title, "", translate("Esc, a click or a pad's button cancels.")
        return (
            title,
            translate("Use {name} from {directory}", name=path.name, directory=path.parent.name),
            translate("Enter or the pad's bottom button uses it. Esc or another button cancels."),
        )
