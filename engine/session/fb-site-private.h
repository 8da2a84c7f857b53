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
