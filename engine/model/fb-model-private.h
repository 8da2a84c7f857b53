/* Shared by the model and its edits. */
#pragma once

#include "engine/model/fb-offer.h"

struct FbModel
{
  /* By ID, so its length is the next ID. During an edit, a removed item stays here with no name, and
   * keeps the list of its users. */
  GPtrArray *items;
  GHashTable *by_name;  /* the keys are the items' own names */
  GHashTable *reserves; /* the doubles that each module reserves, by ID, if any */
  guint64 n_reserved;   /* their sum */
  GByteArray *kinds;    /* by ID: one more than the kind of the last item that was there, or 0 */
  GHashTable *renamed;  /* the IDs of all modules that have a `stream`, and perhaps others */
  FbSettings settings;
  guint64 revision;
  FbLibrarySet *libraries; /* of a replica; else NULL */
};
