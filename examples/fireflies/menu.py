"""The behavior of the rebinding menu: a row for each action of each player, then Reset."""

from inputframe import MenuInput, RebindError, RebindState, Resolution, translate


class RebindingMenu:
    def __init__(self, players):
        self.players = players
        self.row_index = 0
        #: 0 for the primary binding, and 1 for the secondary.
        self.column_index = 0
        self.rebind = None
        self.message = ""
        self.is_closed = False

    def list_rows(self):
        """Return `(player, row)` for each editable `BindingRow`."""
        return [
            (player, row)
            for player in self.players
            for row in player.bindings.rows()
            if not row.read_only
        ]

    def get_selection(self):
        """Return the selected `(player, row, binding)`, or None if Reset is selected."""
        rows = self.list_rows()
        if self.row_index == len(rows):
            return None
        player, row = rows[self.row_index]
        return player, row, (row.binding, row.secondary)[self.column_index]

    @property
    def has_conflict(self):
        return self.rebind is not None and self.rebind.state is RebindState.CONFLICT

    def get_message(self):
        if self.rebind:
            return f"{self.rebind.message} {self.rebind.consequence}".strip()
        return self.message

    def describe_state(self):
        """Return the text for a screen reader."""
        if message := self.get_message():
            return message
        if (selection := self.get_selection()) is None:
            return translate("Reset all")
        player, row, binding = selection
        return translate(
            "Player {number}, {action}: {control}",
            number=list(self.players).index(player) + 1,
            action=row.label,
            control=player.label(binding.control) if binding.control else translate("no key"),
        )

    def handle_input(self, frame):
        """Apply one `frame` of `MenuControls`."""
        if self.rebind:
            self._advance_rebind(frame)
        elif frame.cancel.pressed:
            self.is_closed = True
        elif frame.submit.pressed:
            self._activate_selection()
        elif frame.clear.pressed:
            self._clear_selection()
        elif step := MenuInput.get_navigation_step(frame.status("navigate")):
            self.row_index = (self.row_index + int(step.y)) % (len(self.list_rows()) + 1)
            self.column_index = (self.column_index + int(step.x)) % 2
            self.message = ""

    def _advance_rebind(self, frame):
        if self.has_conflict and frame.submit.pressed:
            self.rebind.resolve(Resolution.EXCHANGE)
        elif self.has_conflict and frame.cancel.pressed:
            self.rebind.cancel()
        # A conflict whose exchange is refused leaves nothing to ask.
        if self.rebind.is_finished or self.rebind.exchange_refusal:
            self.message = self.get_message()
            self.rebind.cancel()
            self.rebind = None

    def _activate_selection(self):
        if selection := self.get_selection():
            player, _, binding = selection
            self.rebind = player.rebind(binding)
        else:
            for player in self.players:
                player.bindings.reset()
            self.message = translate("Both players have their default keys.")

    def _clear_selection(self):
        if selection := self.get_selection():
            player, row, binding = selection
            try:
                player.bindings.override(binding, None)
                self.message = ""
            except RebindError:
                self.message = translate("{action} needs at least one key.", action=row.label)
