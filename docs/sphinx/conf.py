"""Sphinx's settings. ``build.py`` gathers the pages and runs Sphinx with them."""

from importlib import metadata

project = "entailsum"
release = metadata.version("entailsum")
extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.githubpages",  # without its .nojekyll, GitHub Pages leaves out _static
    "sphinx.ext.napoleon",
    "sphinx_copybutton",
    "rendering",  # in this folder
]

nb_execution_mode = "off"  # the saved outputs are shown
# A script or a widget would load code from another host, so its plain text is shown.
nb_mime_priority_overrides = [
    ("html", "application/javascript", None),
    ("html", "application/vnd.jupyter.widget-view+json", None),
]
nb_ipywidgets_js = {}

# Markdown is read as GitHub reads it: "$5 or $6" is no formula, and headings have its anchors.
myst_enable_extensions = ["dollarmath", "strikethrough"]
myst_dmath_allow_digits = False
myst_dmath_allow_space = False
myst_dmath_double_inline = True
myst_heading_anchors = 4
suppress_warnings = ["myst.strikethrough"]  # which says only that PDF output lacks it
smartquotes = False  # it would turn --words into a dash
highlight_language = "none"

# The copy button is for code only, and leaves out prompts and the output between them.
copybutton_selector = "div:not(.output, .highlight-text) > div.highlight pre"
copybutton_prompt_text = r">>> ?|\.\.\. |\$ "
copybutton_prompt_is_regexp = True

autodoc_member_order = "bysource"
python_maximum_signature_line_length = 80
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "sphinx_book_theme"
html_title = "entailsum"
html_math_renderer = "mathml"
html_context = {"default_mode": "auto"}  # light or dark, as the system is
html_copy_source = False
html_domain_indices = False
html_use_index = False
html_favicon = "static/icon.svg"
templates_path = ["templates"]
html_static_path = ["static"]
html_css_files = ["site.css"]
html_js_files = ["site.js", "find.js", "slider.js"]
html_theme_options = {
    "footer_content_items": [],
    "navbar_persistent": [],  # or else there are two search buttons
    "search_bar_text": "Search",
    "use_download_button": False,
    "use_fullscreen_button": False,
}

# The decks. reveal.js is copied from the installed sphinx-revealjs, without the parts that we skip.
revealjs_html_theme = "revealjs-simple"
revealjs_static_path = ["static"]
revealjs_style_theme = "slides.css"
revealjs_js_files = ["slider.js", "slides.js"]
revealjs_script_plugins = [{"src": "revealjs/plugin/notes/notes.js", "name": "RevealNotes"}]
revealjs_script_conf = {
    "width": 1280,
    "height": 720,
    "center": False,
    "controlsTutorial": False,
    "display": "flex",
    "hash": True,
    "slideNumber": "c/t",
    "transition": "none",
}
exclude_patterns = [
    "revealjs/css",
    "revealjs/dist/theme",  # some of these load fonts from another host
    "revealjs/plugin/[!n]*",  # all but the notes
    "revealjs/**.esm.js",
    "revealjs/**.map",
]
