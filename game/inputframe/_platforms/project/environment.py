"""The environment variables that the CLI passes to a desktop game."""

#: The game's directory, which may be above that of the entry script.
DIRECTORY_VARIABLE = "INPUTFRAME_GAME_DIRECTORY"
SEED_VARIABLE = "INPUTFRAME_SEED"
#: "1" enables live edits and the F8 debugger.
WATCH_VARIABLE = "INPUTFRAME_WATCH"
#: The path of a file with the link, since a replay link can exceed the environment's size limit.
LINK_VARIABLE = "INPUTFRAME_LINK_FILE"
#: The path at which an exiting game writes the link that it must be started again with.
NEXT_LINK_VARIABLE = "INPUTFRAME_NEXT_LINK_FILE"
