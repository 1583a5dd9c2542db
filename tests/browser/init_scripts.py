"""JavaScript that changes a browser's features before the page's scripts run."""

NO_STACK_SWITCHING = """
for (const name of ["Suspending", "promising", "Suspender"]) delete WebAssembly[name];"""
#: The page then prefetches no asset and stores no offline copy.
DATA_SAVER = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } });"
