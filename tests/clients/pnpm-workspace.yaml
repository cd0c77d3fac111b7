# Keeps this folder out of the workspace above it.
packages: []
ignoreScripts: true
