#pragma once

#include "engine/history/fb-archive.h"
#include "engine/history/fb-history-file.h"
#include "engine/history/fb-packing.h"

/* The past of one variable, which outlasts a change of its tag: its chunks, and then its tail. */
typedef struct
{
  gboolean is_covered;
  gboolean knows_last;
  FbSample last; /* unknown, at -1, if there is none */
  FbSample *tail;
  guint n_tail;
} FbArchiveSeries;

typedef struct
{
  guint id, parent;
  gint64 start_us, end_us;
} FbArchiveBranch;

struct FbArchive
{
  char *path;
  int project;
  gint64 max_bytes;
  FbStore *store; /* always within a transaction */
  gint64 room;    /* the file has at least this many bytes left */
  char *notice;
  gboolean has_lost_records;

  /* For when it is in memory. */
  gint64 file_bytes;   /* `max_bytes` of the file */
  gboolean may_return; /* it knows all the names and branches that the file has */
  gint64 return_due_us, wait_us;

  GHashTable *names;      /* the number of a series, from 1, by FbRef */
  GArray *series;         /* by number */
  GArray *probed;         /* the number of each probe's series */
  FbArchiveBranch branch; /* the one that is recorded, which has the tails */
  gint64 frame_us;
  gsize n_in_tails;

  /* The tails survive a kill as entries in `recent`, until they are sealed into chunks. */
  GArray *unsaved;
  gsize n_recent;
  gboolean must_seal; /* the entries no longer make the tails */
};

static inline FbArchiveSeries *
fb_archive_get_series (const FbArchive *self, guint number)
{
  return &g_array_index (self->series, FbArchiveSeries, number);
}

static inline gboolean
fb_archive_is_in_memory (const FbArchive *self)
{
  return g_strcmp0 (sqlite3_db_filename (self->store->db, "main"), "") == 0;
}

static inline gboolean
fb_reading_is_same (FbReading a, FbReading b)
{
  return a.quality == b.quality && a.value == b.value && !signbit (a.value) == !signbit (b.value);
}

#define FB_NO_SAMPLE ((FbSample){ -1, { 0, FB_QUALITY_UNKNOWN } })

/* ---- fb-archive-branches.c ---- */

/* Returns FALSE if there is none. */
gboolean fb_archive_find_branch (FbArchive *self, guint id, FbArchiveBranch *branch);

/* Stores the recorded one, as the latest. */
void fb_archive_store_branch (FbArchive *self);

/* What led to the branch @id, oldest first. Each ends where the next starts; the first has no start, and the
 * last no end. Returns: (transfer full): of FbArchiveBranch. */
GArray *fb_archive_list_lineage (FbArchive *self, guint id);

/* The ancestors that the recorded branch may have values from, latest first: as far as one that had a frame.
 * Returns: (transfer full): of FbArchiveBranch. */
GArray *fb_archive_list_sources (FbArchive *self);

/* Whether @sources leave a value of @series in force. */
gboolean fb_archive_inherits (FbArchive *self, const GArray *sources, guint series);

/* ---- fb-archive.c ---- */

/* To the recorded branch, in place of what it had from @time_us on. Returns whether it was a change. */
gboolean fb_archive_append (FbArchive *self, guint number, gint64 time_us, FbReading reading);

/* Makes @branch the recorded one. */
void fb_archive_take_up (FbArchive *self, FbArchiveBranch branch, gboolean is_new);

/* After trouble with the file, goes on with an empty one. Returns whether there was any. */
gboolean fb_archive_recover (FbArchive *self);

/* ---- fb-archive-names.c ---- */

void fb_archive_load_names (FbArchive *self);
void fb_archive_store_names (FbArchive *self);

/* The series of @variable, or 0. */
guint fb_archive_find (const FbArchive *self, FbRef variable);

/* Gives each of @covered a series, and fills `probed`. */
void fb_archive_assign (FbArchive *self, const GArray *covered);

/* ---- fb-archive-chunks.c ---- */

/* Drops the oldest until @n_bytes more will fit. */
void fb_archive_make_room (FbArchive *self, gsize n_bytes);

/* To the recorded branch. */
void fb_archive_write_chunk (FbArchive *self, guint series, const FbSample *samples, guint n_samples);

/* Fills @samples from the row @number of `samples`. Returns how many there are, or 0 after an error. */
guint fb_archive_read_chunk (FbArchive *self, gint64 number, FbSample *samples);

/* The last stored sample at or before @time_us; unknown, at -1, if there is none. */
FbSample fb_archive_find_stored (FbArchive *self, guint branch, guint series, gint64 time_us);
FbSample fb_archive_find_first_stored (FbArchive *self, guint branch, guint series);

/* Drops the recorded branch's stored samples at and after @time_us. */
void fb_archive_cut_chunks (FbArchive *self, guint series, gint64 time_us);
