"""The keys of an output's metadata through which a notebook instructs the site builder."""

# {file name: text}: files to write beside the page.
ATTACHED_FILES = "hilo-files"

# HTML that the published page shows in place of the output. Jupyter shows the output itself.
PAGE_HTML = "hilo-page"
