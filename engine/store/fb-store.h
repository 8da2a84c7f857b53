/* The project file. Each function that writes returns after its transaction is on the disk. One thread
 * at a time. */
#pragma once

#include "engine/model/fb-edit.h"
#include "engine/store/fb-event-filter.h"
#include "engine/store/fb-snapshot.h"

#define FB_PROJECT_SUFFIX ".flyball"
#define FB_MAX_STORED_EVENTS 100000

/* The snapshot that a project resumes from. No command can name it. */
#define FB_RESUME_SNAPSHOT ""

typedef struct FbStore FbStore;

/* Refuses, untouched, a file that is not a project, is damaged or is newer. Only one store at a time
 * is @writable; others may read meanwhile. */
FbStore *fb_store_open (const char *path, gboolean writable, GError **error);
void fb_store_free (FbStore *self);

const char *fb_store_get_path (const FbStore *self);

/* Whether @path is to be read as a project, rather than as a script. */
gboolean fb_store_is_project (const char *path);

/* These two make a whole file or none, and replace one that no program has open. It has the users of the
 * file that it replaces, and no others. @snapshots, of FbSnapshot, may be NULL. */
gboolean fb_store_create (const char *path, const FbModel *model, const GPtrArray *snapshots, GError **error);
gboolean fb_store_copy (FbStore *self, const char *path, GError **error);

/* A random number that each new project or saved copy gets. */
int fb_store_read_identity (FbStore *self);

/* The edit commands that make the stored model. Returns: (transfer full). */
char *fb_store_read_model (FbStore *self, GError **error);

/* Stores a finished edit, and its @event if that is not NULL. */
gboolean fb_store_write_edit (FbStore *self, const FbEdit *edit, const FbEvent *event, GError **error);

/* @events is of FbEvent. */
gboolean fb_store_write_events (FbStore *self, const GPtrArray *events, GError **error);

/* The last @n events that pass @filter, which may be NULL, oldest first. Returns: (transfer full). */
GPtrArray *fb_store_read_events (FbStore *self, const FbEventFilter *filter, guint n, GError **error);

/* The first @n events after the one numbered @after, of the @wanted_kinds, a sum of 1 << FbEventKind. It
 * appends their numbers, which count only those kinds, to @numbers, of gint64. Returns: (transfer full). */
GPtrArray *fb_store_read_events_after (FbStore *self, gint64 after, guint wanted_kinds, guint n,
                                       GArray *numbers, GError **error);

/* As it is stored, such as "edit". */
const char *fb_store_name_event_kind (FbEventKind kind);

/* Deletes the snapshot @old_name, and stores @snapshot in place of any of its name. Either may be NULL. If
 * that is the opening one, no other is. */
gboolean fb_store_write_snapshot (FbStore *self, const char *old_name, const FbSnapshot *snapshot,
                                  GError **error);

/* Returns: (transfer full): of FbSnapshot. */
GPtrArray *fb_store_read_snapshots (FbStore *self, GError **error);

/* The items that edits have set or restarted since FB_RESUME_SNAPSHOT was stored.
 * Returns: (transfer full): of FbId. */
GArray *fb_store_read_overtaken (FbStore *self, GError **error);

/* Stores the result of a lesson, in place of any of that number. It sinks a floating @result. */
gboolean fb_store_write_result (FbStore *self, guint number, const char *trainee, const char *lesson,
                                double percent, GVariant *result, GError **error);

/* Returns: (transfer full): of GVariant, in order of number. */
GPtrArray *fb_store_read_results (FbStore *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbStore, fb_store_free)
