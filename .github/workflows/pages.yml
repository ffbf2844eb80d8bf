# Publishes the course as a website. In Settings > Pages, choose "GitHub Actions" as the source.
# Then start this from the Actions tab. Each run begins afresh, so name all that the site is to have.
name: Website

on:
  workflow_dispatch:
    inputs:
      lessons:
        description: The lessons handed out so far, such as 1-3, 9
        default: all
      exercises:
        description: Your notebooks of exercises in this repository, with commas between them
      files:
        description: Other notebooks and data files, published as they are, with commas between them
      with-answers:
        description: Publish the solutions and the teacher's guides too
        type: boolean
        default: false

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Build the site
        env:
          LESSONS: ${{ inputs.lessons }}
          EXERCISES: ${{ inputs.exercises }}
          FILES: ${{ inputs.files }}
          WITH_ANSWERS: ${{ inputs.with-answers }}
        shell: python
        run: |
          import os, subprocess, sys

          command = [sys.executable, "start.py", "site", "_site"]
          os.environ["LESSONS"] = os.environ["LESSONS"].replace(" ", ",")
          for option in ["lessons", "exercises", "files"]:
              values = [value.strip() for value in os.environ[option.upper()].split(",")]
              if any(values):
                  command += [f"--{option}", *filter(None, values)]
          if os.environ["WITH_ANSWERS"] == "true":
              command.append("--with-answers")
          sys.exit(subprocess.call(command))
      - uses: actions/upload-pages-artifact@v5
      - id: deploy
        uses: actions/deploy-pages@v5
