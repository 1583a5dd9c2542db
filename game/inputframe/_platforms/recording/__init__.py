"""Records and plays back the external state that an unchanged pygame game reads.

Create a `CallRecorder` or a `CallPlayer`, and pass it to `route_pygame_calls` and
`route_python_calls` after every other patch. `pygame.Clock` must be the library's `Clock` by then.
"""
