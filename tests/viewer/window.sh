#!/usr/bin/env bash
# Drives the real window under Xvfb with keys and the mouse. The window's title tells its state.
set -euo pipefail

if ! command -v Xvfb >/dev/null || ! command -v xdotool >/dev/null; then
    echo "skipped: this needs Xvfb and xdotool"
    exit 77
fi

folder=$(mktemp -d)
trap 'kill ${viewer:-} ${server:-} 2>/dev/null || true; wait; rm -r "$folder"' EXIT

# The server writes its display's number once it is ready.
mkfifo "$folder/display"
Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset 3>"$folder/display" &
server=$!
read -r number <"$folder/display"
export DISPLAY=:$number SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software
export SDL_FRAMEBUFFER_ACCELERATION=0 LC_ALL=C

# Waits until the title matches a regular expression, and leaves the groups in BASH_REMATCH.
await() {
    local title='' deadline=$((SECONDS + 60))
    until [[ $title =~ $1 ]]; do
        if ((SECONDS > deadline)) || ! kill -0 "$viewer"; then
            echo "wanted a title like '$1', but it is '$title'"
            exit 1
        fi
        title=$(xdotool search --name '^scree: ' getwindowname 2>/dev/null) || true
        [[ $title =~ $1 ]] || sleep 0.05
    done
}

open() {
    "$SCREE" view --threads 1 "$@" &
    viewer=$!
    await '^scree: '
    window=$(xdotool search --name '^scree: ')
    xdotool windowfocus --sync "$window"
}

quit() {
    xdotool key "${1:-q}"
    wait "$viewer"
    viewer=
}

# Takes a place in the window. The world is shown left of the panel, centred on (475, 400).
point() {
    xdotool mousemove --window "$window" "$1" "$2"
}

press() {
    xdotool key "$1"
    await "$2"
}

echo '{"gravity": [0, 0], "bodies": [{"shapes": [{"circle": 0.5}]}]}' >"$folder/ball.json"
open "$folder/ball.json" --screenshot "$folder/last.png"

echo "pause holds the step count while frames go by"
press space 'paused at step ([0-9]+),'
step=${BASH_REMATCH[1]}
press 3 "paused at step $step, quadtree on 1,"
press 4 "paused at step $step, grid on 1,"
press Right "paused at step $((step + 1)),"

echo "rewinding undoes what was spawned since"
press r 'paused at step 0, grid on 1, 1 bodies'
press Right 'step 1,'
press s 'step 1,.* 26 bodies'
press b 'step 1,.* 27 bodies'
press Left 'step 0,.* 1 bodies'

# The camera frames five diameters in 608 points, so 243 points are 2 m.
echo "a drag pulls the body to the pointer"
press space running
point 475 400
xdotool mousedown 1
await 'holding one at \(-?0.0, -?0.0\)'
point 718 278
await 'holding one at \(2.0, 1.0\)'

echo "a rewind in the middle of a drag ends the drag"
press Left 'paused.* 1 bodies$'
xdotool mouseup 1
press n 'scree: pyramid,'
quit
[[ -s $folder/last.png ]]

echo "with y down, dragging up the window lessens y"
open "$folder/ball.json" --set y_down=true --steps 0
point 475 400
xdotool mousedown 1
await 'holding one at \(-?0.0, -?0.0\)'
point 718 278
await 'holding one at \(2.0, -1.0\)'
xdotool mouseup 1
quit

echo "the player runs while a key is held, jumps onto a board and drops through it"
open platformer --bodies 1
xdotool keydown Left
await 'running.*player at \(43, 586\) on the ground, at a wall'
xdotool keyup Left keydown space
await 'running.*player at \(43, 490\) on the ground$'
xdotool keyup space
press s 'running.*player at \(43, 586\) on the ground$'

echo "pausing, stepping and rewinding keep the player in step"
press Return paused
press r 'step 0,.*player at \(144, 586\)'
xdotool keydown d key Tab Tab Tab Tab Tab Tab keyup d
await 'step 6,.*player at \(158, 586\)'
press BackSpace 'step 0,.*player at \(144, 586\)'
quit

# Keys are sent by their X codes, which name places: 24 is an American Q, 27 is R, 32 is O, 38 is A,
# 39 is S, 47 is the semicolon and 53 is X.
echo "letter keys follow a layout that has the letters, and keep their places on one that has not"
for keys in 'ru 39 27 24' 'gr 39 27 24' 'fr 39 27 38' 'us(dvorak) 47 32 53'; do
    read -r layout s r q <<<"$keys"
    setxkbmap "$layout"
    open "$folder/ball.json" --steps 0
    [[ $layout != fr && $layout != us* ]] || xdotool key 24
    press "$s" ' 26 bodies'
    press "$r" ' 1 bodies'
    quit "$q"
done
setxkbmap us

echo "the stepper goes through the 2 axes of a box and the 5 of a pentagon, and on to the bounce"
open sat
for axis in 1 2 3 4 5 6 7; do
    press space "Axis $axis of 7: the projections overlap"
done
press space 'They collide'
press space 'contact point'
press space 'An impulse of'
press space 'The bounce'

# Moved right by over a metre, the pentagon is still level with the box, but clear of its side.
echo "it stops at the axis that separates"
press r 'Do the box and the pentagon collide'
point 600 340
xdotool mousedown 1
point 720 340
xdotool mouseup 1
point 1115 38
xdotool click 1
await 'Axis 1 of 7: the projections overlap'
press space 'Axis 2 of 7 separates'
xdotool key space space
press Left 'Axis 1 of 7'
quit
