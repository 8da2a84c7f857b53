/* A model's names as one plan has them, for processes to look up with no allocation. The runtime fills it. */
#pragma once

#include "engine/sdk/fb-arena.h"

typedef struct FbActor FbActor;

/* A value that has no wire into it, whichever name it is reached by. */
typedef struct FbSettable
{
  guint64 key; /* from fb_settable_make_key() */
  double *value;
  gboolean *is_tuned; /* its block's */
  FbType type;
  double least, most;
  double stored;       /* in the model */
  gboolean is_station; /* so a snapshot has its value anyway */

  FbActor *writer; /* or NULL */
  FbSavedSet *saved;
  struct FbSettable *next_written;

  double wanted;
  gboolean is_wanted;
  struct FbSettable *next_wanted;
} FbSettable;

typedef struct
{
  const char *name; /* static or interned */
  FbType type;
  const double *value; /* NULL for an option */
  char *text;          /* of an option */
  FbSettable *settable;
  FbKernelError refusal; /* of a set, if there is no `settable` */
} FbAttribute;

typedef struct
{
  guint32 id;
  char *name;
  gboolean is_variable;
  int n_attributes;
  FbAttribute attributes[];
} FbNamedObject;

typedef struct
{
  GHashTable *by_name, *by_id, *settables;
  FbSettable *written, *wanted; /* lists */
} FbDirectory;

/* [control] */
FbDirectory *fb_directory_new (void);
void fb_directory_free (FbDirectory *self);

/* [control] Returns the object, whose zeroed attributes are to be filled in. */
FbNamedObject *fb_directory_add (FbDirectory *self, guint32 id, const char *name, int n_attributes);

/* [control] The one with the key of @settable, which is copied if there is none. */
FbSettable *fb_directory_add_settable (FbDirectory *self, const FbSettable *settable);

/* @port is NULL for a named variable. It is the same in every process. */
guint64 fb_settable_make_key (guint32 id, const char *port);

/* The rest are for the frame thread. These two return NULL if there is none. */
const FbNamedObject *fb_directory_get (const FbDirectory *self, guint32 id);
const FbNamedObject *fb_directory_find (const FbDirectory *self, const char *name);

/* The patches are lifted for these three. The first carries out the sets of a round. */
void fb_directory_write_wanted (FbDirectory *self);

/* Copies each value that a process has set into its writer's arena, as it is now: an edit may have changed
 * it. */
void fb_directory_save_written (const FbDirectory *self);

/* The same, and puts the stored values back, for the next plan to start from. */
void fb_directory_withdraw (const FbDirectory *self);

/* 0 if it can be no ID. */
static inline guint32
fb_object_handle_get_id (FbObjectHandle object)
{
  return fb_is_whole_within (object.id, 1, G_MAXUINT32) ? (guint32) object.id : 0;
}
