#!/bin/sh
# Adds this game, with its icon, to your desktop's menu of applications. Run it again if you move the folder.
set -e
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
printf '[Desktop Entry]\nType=Application\nCategories=Game;\nName=%s\nPath=%s\nIcon=%s\nExec=env "./%s"\n' \
  '{title}' "$here" "$here/{icon}" '{program}' >"$menu/{program}.desktop"
echo "The game is now in the menu. To take it out again, delete $menu/{program}.desktop."
