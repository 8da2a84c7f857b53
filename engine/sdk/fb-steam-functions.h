/* The steam tables as functions of expressions, which docs/steam.md lists. Out of range, each gives NaN. */
#pragma once

#include <stdbool.h>

typedef struct
{
  const char *name;
  double (*of_one) (double);
  double (*of_two) (double, double); /* if `of_one` is NULL */
} FbSteamFunction;

/* Ends with one that has no name. */
extern const FbSteamFunction fb_steam_functions[];

/* Whether any has been out of range on this thread since the last call. */
bool fb_steam_functions_take_miss (void);
