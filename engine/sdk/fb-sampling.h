/* The arithmetic behind fb-distributions.h, which knows nothing of modules or handles. Algorithms do not
 * include this. Nothing here allocates. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* As many random numbers as one draw needs. Number n is a hash of the key and n. */
typedef struct
{
  uint64_t key;
  uint64_t count;
} FbDraws;

uint64_t fb_draws_next_bits (FbDraws *self);

/* Uniform, and never 0 or 1. */
double fb_draws_next (FbDraws *self);

typedef struct
{
  const char *name;
  const char *usage; /* translated: its arguments, and the rules for them */
  int n_arguments;   /* 0 for a table, which takes pairs */
  bool (*accepts) (const double *arguments, int n);
  double (*draw) (FbDraws *draws, const double *arguments, int n);
} FbFamily;

#define FB_N_FAMILIES 14

/* A family's place here is saved in snapshots, so add new ones at the end. */
extern const FbFamily fb_families[FB_N_FAMILIES];

/* The place of the family @name, in any case, or -1. */
int fb_family_find (const char *name);

bool fb_family_accepts (const FbFamily *self, const double *arguments, int n);

/* Always finite. The family must accept the arguments. */
double fb_family_draw (const FbFamily *self, FbDraws *draws, const double *arguments, int n);
