/* Who changed what in the latest edits, so that none is made blindly over another user's. */
#pragma once

#include "engine/commands/fb-script.h"
#include "engine/model/fb-edit.h"

/* Beyond either, the oldest edits are forgotten. */
#define FB_LEDGER_EDITS 10000
#define FB_LEDGER_CHANGES 1000000

typedef struct FbLedger FbLedger;

FbLedger *fb_ledger_new (void);
FbLedger *fb_ledger_copy (const FbLedger *self);
void fb_ledger_free (FbLedger *self);

/* An undo step is known by the revision of its first edit. */
typedef struct
{
  const char *user, *summary;
  guint64 revision;
  guint64 step;        /* that it is part of */
  guint64 reverted;    /* the step that it takes back, or 0 */
  gboolean is_placing; /* it is a window's own layout of new items, and nobody's work */
} FbLedgerEntry;

void fb_ledger_add (FbLedger *self, const FbLedgerEntry *entry, const FbEdit *edit);

typedef enum
{
  FB_CLAIM_EDIT,
  FB_CLAIM_AMEND, /* the only one that a placing overtakes */
  FB_CLAIM_UNDO,  /* or a redo. An edit that has been taken back does not overtake it */
} FbClaimKind;

/* Edit commands that @user made for the model of @revision. */
typedef struct
{
  FbClaimKind kind;
  const char *user;
  guint64 revision;
  const FbCommand *commands;
  guint n_commands;
} FbClaim;

/* Sets FB_ERROR_OVERTAKEN if the finished @edit, which is not kept yet, runs into another user's later one.
 */
gboolean fb_ledger_check (const FbLedger *self, const FbClaim *claim, const FbEdit *edit, GError **error);

/* For commands that @model has refused: if a later edit of another user seems to be why, it makes @error an
 * FB_ERROR_OVERTAKEN. */
void fb_ledger_blame (const FbLedger *self, const FbClaim *claim, const FbModel *model, GError **error);

/* Whether it only gives a place to items that had none. */
gboolean fb_edit_is_placing (const FbEdit *edit);
