site_name: Coroutines
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
not_in_nav: /coroscope/
theme:
  name: material
  custom_dir: overrides
  font: false
  features:
    - navigation.instant
    - content.code.copy
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
markdown_extensions:
  - attr_list
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
