/* Films, read back with ffprobe, and what happens when ffmpeg is missing or fails. */
#include "shell.h"

#include <criterion/criterion.h>
#include <stdio.h>

#define RUN "TMPDIR=$PWD/scratch \"$SCREE\" run --threads 1 "
#define BALL RUN "ball.json "
#define PROBE(entries) "ffprobe -v error -count_frames -of csv=p=0 -show_entries " entries " "
#define FRAMES PROBE("stream=codec_name,nb_read_frames")
#define SECONDS PROBE("format=duration")

/* Puts a shell script ahead of the real ffmpeg. */
#define MOCK(script)                                    \
    "mkdir -p bin; printf '#!/bin/sh\\n%s\\n' '" script \
    "' >bin/ffmpeg; chmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH "

static void set_up(void)
{
    enter_folder();
    expect("mkdir scratch; echo '{\"steps\": 6, \"bodies\": [{\"shapes\": [{\"circle\": 0.5}]}, "
           "{\"type\": \"static\", \"position\": [0, -1], \"shapes\": [{\"box\": [9, 1]}]}]}' "
           ">ball.json",
           0, "");
}

/* rmdir fails if a scratch file is left. */
static void tear_down(void)
{
    expect("rmdir scratch", 0, "");
    remove_folder();
}

TestSuite(films, .init = set_up, .fini = tear_down);

/* The ball is at rest, so an encoder that dropped repeated frames would be caught. */
Test(films, each_ending_gives_its_format_with_a_frame_for_each_step)
{
    static const char *const formats[][2] = {
        {"mp4", "h264,6\n"}, {"WebM", "vp9,6\n"}, {"GIF", "gif,6\n"},   {"mkv", "h264,6\n"},
        {"mov", "h264,6\n"}, {"m4v", "h264,6\n"}, {"avi", "mpeg4,6\n"}, {"apng", "apng,6\n"}};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        char script[512];
        (void)snprintf(script, sizeof script, "f=a.%s; " BALL "--video $f && " FRAMES "$f",
                       formats[i][0]);
        expect(script, 0, formats[i][1]);
    }
}

Test(films, an_mp4_can_be_streamed_to_a_browser)
{
    expect(BALL "--colour pressure --show forces --video a.mp4 && " PROBE("stream=pix_fmt") "a.mp4",
           0, "yuv420p\n");
    expect("grep -aoE 'moov|mdat' a.mp4 | xargs", 0, "moov mdat");
}

Test(films, play_in_real_time_at_a_rate_that_players_keep)
{
    expect(BALL "--steps 30 --every 3 --video a.mkv && " SECONDS "a.mkv", 0, "\n0.500");
    expect(BALL "--steps 18 --every 3 --video a.gif && " SECONDS "a.gif", 0, "\n0.300");
    expect(BALL "--video b.gif && " SECONDS "b.gif", 0, "\n0.120");
    expect(BALL "--steps 500 --every 100 --video b.mkv && " SECONDS "b.mkv", 0, "\n1.000");
    expect("sed -i 's/^{/{\"dt\": 0.0005, /' ball.json && " BALL "--video c.mkv && " SECONDS
           "c.mkv",
           0, "\n0.100");
}

Test(films, a_run_too_short_for_a_frame_gives_one)
{
    expect(BALL "--steps 0 --video a.mp4 && " FRAMES "a.mp4", 0, "h264,1\n");
}

Test(films, filming_does_not_change_the_run)
{
    expect("hash() { " RUN "pile --bodies 50 --steps 5 --json \"$@\" | grep hash; }; "
           "a=$(hash) && b=$(hash --video a.mkv --colour island) && test \"$a\" = \"$b\"",
           0, "");
}

Test(films, a_name_is_only_a_name)
{
    expect("for f in -y.mkv 'pipe:1.mkv' 'a%03d \"b'\\''$c.mkv'; do " BALL
           "--steps 1 --video \"$f\" && test -s \"./$f\" || exit; done",
           0, "");
}

Test(films, an_ending_that_is_no_film_is_refused_before_the_first_step)
{
    expect(BALL "--steps 100000000 --video a.xyz", 2, "must end in one of .mp4, .webm, .gif");
    expect(BALL "--video a.mp3", 2, "cannot write a.mp3 as a film");
    expect(BALL "--video mp4", 2, "cannot write mp4 as a film");
    expect(BALL "--video -", 2, "as a film");
    expect("test \"$(ls -A | xargs)\" = 'ball.json scratch'", 0, "");
}

Test(films, without_ffmpeg_it_says_what_to_install)
{
    expect("PATH=$PWD " BALL "--steps 100000000 --video a.mp4", 2, "apt install ffmpeg");
    expect("test ! -e a.mp4", 0, "");
}

Test(films, a_failing_ffmpeg_is_quoted_and_the_old_film_is_kept)
{
    expect("echo kept >a.gif", 0, "");
    expect(MOCK("echo No such encoder >&2; exit 1") BALL "--video a.gif", 1,
           "cannot write a.gif: ffmpeg failed: No such encoder");
    expect(MOCK("cat >/dev/null; echo Disk full >&2; exit 1") BALL "--video a.gif", 1, "Disk full");
    expect(MOCK("cat >/dev/null; kill -KILL $$") BALL "--video a.gif", 1, "signal 9");
    expect(MOCK("cat >/dev/null") BALL "--video a.gif", 1, "it wrote no film");
    expect(MOCK("true") BALL "--video a.gif", 1, "it stopped reading frames");
    expect("cat a.gif", 0, "kept");
}

Test(films, a_film_that_ffmpeg_could_not_write_whole_is_not_kept)
{
    expect("ulimit -f 1; " BALL "--video a.mp4", 1, "File too large");
    expect("test ! -e a.mp4", 0, "");
}

Test(films, ffmpeg_leaves_our_standard_streams_alone)
{
    expect("echo unread | { " BALL "--video a.gif --json >report; cat; head -c1 report; }", 0,
           "unread\n{");
}

/* The signal goes to the whole process group, as Ctrl-C does. The trace has two rows a step, and
 * holds the program back until it is read. */
Test(films, an_interrupt_keeps_the_frames_that_were_done)
{
    expect("mkfifo trace; TMPDIR=$PWD/scratch setsid \"$SCREE\" run ball.json --threads 1 --steps "
           "9999 "
           "--video a.gif --trace /dev/fd/3 --json 3>trace >report & "
           "{ read -r header; kill -INT -$!; cat >/dev/null; } <trace; wait $!; "
           "steps=$(sed -n 's/^ *\"steps\": \\([0-9]*\\),/\\1/p' report); "
           "test \"$steps\" -lt 9999 && test \"$(" FRAMES "a.gif)\" = \"gif,$steps\"",
           0, "interrupted");
}
