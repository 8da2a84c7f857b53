/* Shared by fb-site.c and fb-visit.c. */
#pragma once

#include "engine/session/fb-class.h"

/* None of it changes. */
struct FbSite
{
  char *path;
  FbWorker *worker;
  FbClassroom *room;
  FbClass *class;
};

/* fb_site_open(), with other limits than the usual. */
FbSite *fb_site_open_within (const char *path, FbHistoryLimits limits, GError **error);
