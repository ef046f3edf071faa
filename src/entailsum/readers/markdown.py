"""Markdown, which markdown-it-py makes HTML."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from entailsum.prose.blocks import Content
from entailsum.readers.markup.elements import page_blocks, title_of
from entailsum.readers.markup.rendering import render

# YAML or TOML. Asking for a key keeps the text between two horizontal rules.
METADATA = re.compile(
    r"\A\s*(?:---|\+\+\+)[ \t]*\n(?:#.*\n)*+[\w\"'-]+ *[:=](?:.*\n)+?(?:---|\.\.\.|\+\+\+)[ \t]*$",
    re.MULTILINE,
)
FORMATTING = re.compile(
    r"<!--|</?(?:a|abbr|b|big|br|cite|code|del|details|div|em|font|h\d|i|img|ins|kbd|li|mark|ol|p|q"
    r"|rp|rt|ruby|s|small|span|strike|strong|sub|summary|sup|time|tt|u|ul|var)[\s/>]",
    re.IGNORECASE,
)
DIRECTIVE = re.compile(r"^(> *)\[![A-Za-z]+\]|^:::.*|^\[TOC\]|^\{%.*%\}$| \{#[\w-]+\}$", re.M)
PRODUCT = re.compile(r"<em>(?<=[a-z\d]<em>)([\d.]+|[a-z])</em>(?=\d|[a-z]\b)")  # 2*3*4 is not 234
STRUCK = re.compile(r"~(?<!\S~)(?=[^\W\d])([^~\n<>/]*\w)~(?![\w~])")  # GitHub's single tildes
HIDING_TAGS = ("script", "style", "pre", "textarea", "title", "template")  # when left unclosed
MAX_NESTING = 200  # markdown-it-py drops what lies deeper; each level of a list counts twice


def read_markdown(text: str) -> Content:
    """The blocks of a Markdown text."""
    front = METADATA.match(text)
    title = front and re.search(r"^title *[:=] *[\"']?(.*[^\"'\s])", front[0], re.MULTILINE)
    text = "\n" + DIRECTIVE.sub(r"\1", text[front.end() :] if front else text)
    for tag in HIDING_TAGS:
        if f"</{tag}" not in text:
            text = text.replace(f"\n<{tag}", f"\n\\<{tag}")
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    parser.use(footnote_plugin).use(admon_plugin).use(tasklists_plugin)
    parser.use(dollarmath_plugin).disable("math_inline")  # "$5 or $6" is not a formula
    parser.add_render_rule("html_inline", inline_html)
    parser.add_render_rule("footnote_anchor", lambda *_: "")
    tokens = parser.parse(text)
    too_deep = any(token.level >= MAX_NESTING - 1 for token in tokens)
    html = parser.renderer.render(tokens, parser.options, {})
    blocks = page_blocks(render(PRODUCT.sub(r"*\1*", STRUCK.sub("", html))))
    notes = [f"Text nested over {MAX_NESTING // 2 - 1} deep was not read"] if too_deep else []
    return Content(blocks, title[1] if title else title_of(blocks), notes)


def inline_html(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """Formatting stays a tag. Anything else, such as ``List<String>``, is the writer's text."""
    tag = tokens[index].content
    if tag.lower() in (
        "<s>",
        "<del>",
        "<q>",
        "<sup>",
    ):  # unclosed, it would change all that follows
        later = (tokens[i].content for i in range(index, len(tokens)))
        return tag if f"</{tag[1:]}" in later else escape(tag)
    return tag if FORMATTING.match(tag) or "task-list-item" in tag else escape(tag)
