/* Who is in a class, and for which lesson. */
#pragma once

#include "engine/session/fb-ask-class.h"

typedef struct
{
  char *name;
  char **users;
} FbCrew;

typedef struct
{
  char *lesson;
  guint n_crews;
  FbCrew crews[FB_MAX_CLASS_PLANTS];
} FbRoll;

/* From the request of FB_ASK_CLASS_START. */
FbRoll *fb_roll_new (GVariant *request, GError **error);
void fb_roll_free (FbRoll *self);

/* The number of the plant of that user's crew, or 0. */
guint fb_roll_find_plant (const FbRoll *self, const char *user);

/* The command that starts the lesson for the crew of @plant. Returns: (transfer full). */
char *fb_roll_print_start (const FbRoll *self, guint plant);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbRoll, fb_roll_free)
