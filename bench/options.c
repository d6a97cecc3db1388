#include "options.h"

#include "support.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void help(void)
{
    fputs("usage: scree-bench [OPTION...] [SCENE...]\n"
          "Runs scenes on scree and its peers, and prints time, memory and quality.\n"
          "A SCENE is a built-in name or a file. With none, the speed suite runs.\n\n"
          "  --bodies N       size of a built-in scene\n"
          "  --seed N         its seed (1)\n"
          "  --steps N        instead of the scene's own number\n"
          "  --runs N         of each engine, in turns (3)\n"
          "  --threads N      for every engine (1)\n"
          "  --isa NAME       for scree: auto, baseline, avx2 or avx512\n"
          "  --json           print one JSON object\n"
          "  --engines A,B    ratios are to the first. This build has:",
          stdout);
    for (const engine *const *e = installed_engines; *e; e++)
        printf(" %s", (*e)->name);
    puts(
        "\n                   With box2d comes traced, which has chains in place of static tiles.");
    exit(EXIT_SUCCESS);
}

static uint32_t parse_count(const char *option, const char *text, uint32_t least, uint32_t most)
{
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        die(EXIT_USAGE, "%s is '%s'; it must be from %u to %u", option, text, least, most);
    return (uint32_t)value;
}

static scree_isa parse_isa(const char *name)
{
    for (scree_isa isa = 0; scree_isa_name(isa); isa++)
        if (strcmp(name, scree_isa_name(isa)) == 0)
            return isa;
    die(EXIT_USAGE, "there is no instruction set '%s'; see --help", name);
}

static lineup parse_engines(char *names)
{
    lineup chosen = {0};
    for (const char *name; (name = strsep(&names, ","));) {
        if (chosen.count == MAX_ENGINES)
            die(EXIT_USAGE, "--engines takes at most %d names", MAX_ENGINES);
        chosen.engines[chosen.count++] = engine_named(name);
    }
    return chosen;
}

static void apply(options *o, int letter, char *value)
{
    switch (letter) {
    case 'b':
        o->bodies = parse_count("--bodies", value, 1, SCENE_MAX_BODIES);
        break;
    case 'd':
        o->seed = parse_count("--seed", value, 0, UINT32_MAX);
        break;
    case 's':
        o->steps = parse_count("--steps", value, 1, SCENE_MAX_STEPS);
        break;
    case 'r':
        o->runs = parse_count("--runs", value, 1, 1000);
        break;
    case 't':
        o->world.threads = parse_count("--threads", value, 1, 256);
        break;
    case 'i':
        o->world.isa = parse_isa(value);
        break;
    case 'e':
        o->entrants = parse_engines(value);
        break;
    case 'j':
        o->json = true;
        break;
    case 'h':
        help();
    default:
        die(EXIT_USAGE, "see --help");
    }
}

static void list_scenes(options *o, char **named, uint32_t count)
{
    o->scene_count = count ? count : SCENE_SUITE_SIZE;
    o->scenes = allocate(o->scene_count, sizeof *o->scenes);
    for (uint32_t i = 0; i < o->scene_count; i++)
        o->scenes[i] = count ? named[i] : scene_builtin_at(i)->name;
}

options options_parse(int argc, char **argv)
{
    static const struct option known[] = {
        {"bodies", required_argument, NULL, 'b'},  {"seed", required_argument, NULL, 'd'},
        {"steps", required_argument, NULL, 's'},   {"runs", required_argument, NULL, 'r'},
        {"threads", required_argument, NULL, 't'}, {"isa", required_argument, NULL, 'i'},
        {"engines", required_argument, NULL, 'e'}, {"json", no_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},          {0},
    };
    options o = {.seed = 1, .runs = 3};
    scree_world_def_init(&o.world, sizeof o.world);
    for (const engine *const *e = installed_engines; *e; e++)
        o.entrants.engines[o.entrants.count++] = *e;
    for (int letter; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;)
        apply(&o, letter, optarg);
    list_scenes(&o, argv + optind, (uint32_t)(argc - optind));
    return o;
}
