#pragma once

#include "engine/store/fb-lock.h"
#include "engine/store/fb-store.h"

#include <sqlite3.h>

#define FB_STORE_PATIENCE_US (10 * (gint64) G_USEC_PER_SEC)

struct FbStore
{
  char *name; /* for messages */
  FbLock *lock;
  sqlite3 *db;
  GHashTable *statements; /* by the address of their text */
  GError *error;          /* the first since fb_store_begin(); statements do nothing once it is set */
  gboolean is_writing;

  gint64 patience_us; /* how long it waits while another connection has the file */
  gint64 busy_since_us;
  gint64 ended_us, last_gap_us; /* of the last transaction, and of the last pause between two */
};

/* To a database that exists, or with no @path to a new one in memory. A failure is left in `error`. */
FbStore *fb_store_connect (const char *path, const char *shown_path);

/* Whether it is a project that this program reads. */
gboolean fb_store_check_format (FbStore *self, GError **error);

void fb_store_execute (FbStore *self, const char *sql);

/* The first number that the constant @sql gives, or 0. */
int fb_store_read_number (FbStore *self, const char *sql);

/* A transaction. Its end commits, or rolls back and reports what went wrong within it. */
void fb_store_begin (FbStore *self, gboolean writes);
gboolean fb_store_end (FbStore *self, GError **error);

/* Readies the constant @sql, with a parameter for each letter of @types: i (gint64), d (double), s (text)
 * or b (GBytes). NULL text and a NAN are SQL's NULL. Returns NULL after an error. */
sqlite3_stmt *fb_store_query (FbStore *self, const char *sql, const char *types, ...);

/* Steps @statement, which may be NULL. Returns whether there is a row. */
gboolean fb_store_next (FbStore *self, sqlite3_stmt *statement);

#define fb_store_run(self, ...) fb_store_next (self, fb_store_query (self, __VA_ARGS__))

void fb_store_report_damage (FbStore *self, const char *detail);

/* Gives @fresh the users of the file at @replaced_path, if that has any, in place of its own. */
gboolean fb_store_inherit_users (FbStore *fresh, const char *replaced_path, GError **error);

/* Within a transaction. */
gboolean fb_store_has_datasheets (FbStore *self);
void fb_store_insert_model (FbStore *self, const FbModel *model);
void fb_store_insert_event (FbStore *self, const FbEvent *event);
void fb_store_insert_snapshot (FbStore *self, const FbSnapshot *snapshot);
