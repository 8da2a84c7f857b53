/* The subcommands of flyball-cli. Each gets its own arguments, and returns the exit status. */
#pragma once

#include <gio/gio.h>

enum
{
  FB_EXIT_REFUSED = 1,
  FB_EXIT_WRONG_CALL = 2,
};

int fb_cli_run (GStrv *arguments);
int fb_cli_convert (GStrv *arguments);
int fb_cli_algorithms (GStrv *arguments);

/* Print the message and return the status. */
int fb_cli_wrong_call (const char *message);
int fb_cli_refused (const GError *error);
