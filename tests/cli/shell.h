/* Running the program through a shell, in a folder that starts empty. */
#pragma once

void enter_folder(void);
void remove_folder(void);

/* Expects a script to end with `status`, and to have written `text` to either stream. */
void expect(const char *script, int status, const char *text);
