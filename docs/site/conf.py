"""The Sphinx configuration of the manual, whose source directory is the repository's root."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

project = "inputframe"
extensions = ["myst_parser", "sphinx.ext.autodoc", "manual_pages"]
root_doc = "README"
include_patterns = ["*.md", "docs/*.md"]
exclude_patterns = [".*", "dist", "node_modules"]

myst_heading_anchors = 3
smartquotes = False  # It would turn the -- of an option into a dash.
highlight_language = "text"

default_role = "code"
add_module_names = False
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 120
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = "inputframe manual"
html_show_copyright = False
html_show_sourcelink = False
html_static_path = ["manual.css"]
html_css_files = ["manual.css"]
