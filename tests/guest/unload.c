/* Loads, runs and unloads a plug-in again and again, as an editor does when its code changes. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    for (int round = 0; round < 5; round++) {
        void *plugin = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
        void *symbol = plugin ? dlsym(plugin, "plugin_run") : NULL;
        uint32_t (*run)(void) = NULL;
        memcpy(&run, &symbol, sizeof run);
        if (!run || run() != 2) {
            fputs("the plug-in did not step on two threads\n", stderr);
            return EXIT_FAILURE;
        }
        dlclose(plugin);
        /* OpenMP's threads are still spinning in its code. */
        usleep(20000);
        if (dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD)) {
            fputs("the plug-in could not be unloaded\n", stderr);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
