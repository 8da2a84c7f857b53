/* A bare visit to a site, which checks the order of its messages and waits for its answers. */
#pragma once

#include "engine/session/fb-ask-class.h"
#include "tests/sessions/fb-served.h"

typedef struct
{
  FbVisit *visit;
  guint last_serial;
  GHashTable *owed;    /* the serials that are not answered yet */
  GHashTable *answers; /* by serial */

  guint n_welcomes;
  FbMessage *welcome; /* the last of each */
  FbMessage *state;
} Station;

/* Makes the project @path from @script, and opens it. */
FbSite *make_site (const char *path, const char *script);

/* A station waits for its welcome. */
Station *station_new (FbSite *site, const char *name, FbUserRole role, FbVisitKind kind);
void station_free (Station *self);

/* Returns the serial. */
guint station_send (Station *self, FbRequest fields);

/* Returns: (transfer none). */
const FbMessage *station_await (Station *self, guint serial);

/* These wait. A @request is in GVariant's text form. Returns: (transfer none). */
const FbMessage *station_try (Station *self, const char *commands);
const FbMessage *station_try_ask (Station *self, const char *kind, const char *request);

/* The same, for what must be accepted. */
void station_do (Station *self, const char *commands);
GVariant *station_ask (Station *self, const char *kind, const char *request);

/* Gives @commands to a crew's plant or to all, none of which may refuse. */
void station_give (Station *self, guint plant, const char *commands);

FbClassOverview *station_survey (Station *self);

static inline const FbClassPlant *
get_plant (const FbClassOverview *overview, guint number)
{
  return g_ptr_array_index (overview->plants, number - 1);
}

void assert_refused (const FbMessage *answer, int code, const char *words);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Station, station_free)
