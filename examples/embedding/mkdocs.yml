site_name: Serving notes
nav:
  - Element: index.md
  - Iframe: iframe.md
  - Markdown: report.md
theme:
  name: mkdocs
  # The theme would fetch its highlighter from a third party.
  highlightjs: false
