/* Matching typed words against names and descriptions, in any script. Any thread. */
#pragma once

#include <glib.h>

/* What a thing is found by: its @name, which counts for more, and the other texts up to a NULL.
 * Returns: (transfer full). */
char *fb_search_make_key (const char *name, const char *const *texts);

/* A key that strcmp() sorts as people expect, with LT-9 before LT-10. Returns: (transfer full). */
char *fb_make_sort_key (const char *text);

typedef struct FbSearch FbSearch;

FbSearch *fb_search_new (const char *typed);
void fb_search_free (FbSearch *self);

gboolean fb_search_is_empty (const FbSearch *self);

/* Whether every word is somewhere in @key. */
gboolean fb_search_matches (const FbSearch *self, const char *key);

/* 0 if it does not match. Else it is higher for a whole name than for the start of one, a word of it, a
 * piece of it, and the other texts, in that order; and then for a shorter name. */
int fb_search_score (const FbSearch *self, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbSearch, fb_search_free)
