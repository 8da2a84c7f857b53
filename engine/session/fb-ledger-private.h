#pragma once

#include "engine/session/fb-ledger.h"

#define SETTINGS_ID 0

/* Two changes of one item clash if they share an aspect. */
typedef enum
{
  PLACE = 1 << 0,
  SUBSTANCE = 1 << 1,
} Aspects;

typedef struct
{
  FbId id;
  Aspects aspects;
  char *lost_name; /* if it was deleted or renamed; else NULL */
} Touch;

/* It does not change, so copies of the ledger share it. */
typedef struct
{
  FbLedgerEntry entry;
  guint n_touches;
  Touch *touches;
} Record;

typedef struct
{
  char *user;
  guint64 revision;
} Forgotten;

struct FbLedger
{
  GQueue records; /* the latest first */
  gsize n_touches;
  Forgotten forgotten[2]; /* the last edit, and the last of any other user */
};

/* Whether the item is deleted or renamed. */
gboolean fb_change_loses_name (const FbChange *change);

Aspects fb_change_get_aspects (const FbChange *change);
