/* The recorded past, on the disk and not yet on it. One thread at a time, which waits for the disk.
 *
 * Nothing here fails: trouble with the file gives a notice, and the archive goes on without its past. */
#pragma once

#include "engine/history/fb-past.h"
#include "engine/history/fb-record.h"
#include "engine/runtime/fb-scribe.h"

typedef struct FbArchive FbArchive;

/* The file at @path never grows beyond @max_bytes. The plant's clock is at @time_us. A history of
 * another @project is begun anew, since its IDs mean other things. */
FbArchive *fb_archive_open (const char *path, int project, gint64 max_bytes, gint64 time_us);

/* Commits first. */
void fb_archive_free (FbArchive *self);

/* Says what the probes of the next entries are. @covered is of FbCovered. */
void fb_archive_cover (FbArchive *self, const GArray *covered);

void fb_archive_add (FbArchive *self, const FbEntry *entries, guint n_entries);

/* All the frames before @time_us have been added. */
void fb_archive_reach (FbArchive *self, gint64 time_us);

/* The next entries are of the branch @id, from @time_us. If it is new, it comes from @parent, which may be 0.
 * Else what it had after that time goes, and what was skipped is a gap. */
void fb_archive_switch (FbArchive *self, guint id, guint parent, gint64 time_us);

/* The highest ID that a branch has, or 0. */
guint fb_archive_get_last_branch (FbArchive *self);

/* Carries out @records, of FbRecord, in order. An archive that is only in memory keeps none. */
void fb_archive_write_records (FbArchive *self, const GArray *records);

/* Returns: (transfer full): of FbRecord, by key; or NULL if one is damaged. */
GArray *fb_archive_read_records (FbArchive *self);

/* Whether the file has been begun anew since the last call, and so lacks the records. */
gboolean fb_archive_take_loss (FbArchive *self);

/* Makes all so far survive a kill. */
void fb_archive_commit (FbArchive *self);

/* Whether it records in memory only until its file can be written again. */
gboolean fb_archive_is_away (const FbArchive *self);

/* If it is away, tries to move all to the file: @at_once, or else ever less often. */
void fb_archive_return (FbArchive *self, gboolean at_once);

/* Fills in @past. Each of its traces is of the one in @variables at the same index. */
void fb_archive_read (FbArchive *self, const FbRef *variables, const FbPastQuery *query, FbPast *past);

/* Returns: (transfer full) (nullable): what the user should be told, once. */
char *fb_archive_take_notice (FbArchive *self);
