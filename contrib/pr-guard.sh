#!/bin/sh
# The guard of a pull request; see tfrekey(1).
exec tfrekey check "$@"
