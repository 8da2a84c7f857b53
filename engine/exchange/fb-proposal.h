/* What an import or a merge would do to a model: the edit, and what there is to say about it. */
#pragma once

#include "engine/model/fb-edit.h"

/* In the order in which they are listed. */
typedef enum
{
  FB_FINDING_REFUSAL, /* a bad row or a clash */
  FB_FINDING_SETTLED, /* a clash that a choice has settled */
  FB_FINDING_WARNING,
  FB_FINDING_CHANGED, /* of a merge: joined */
  FB_FINDING_NEW,
  FB_FINDING_UNCHANGED,
  FB_N_FINDING_KINDS
} FbFindingKind;

/* The ways out of a clash between a part and an earlier side: the project, or an earlier part. */
typedef enum
{
  FB_REMEDY_NONE = 0,
  FB_REMEDY_RENAME = 1 << 0, /* the part's item gets another name */
  FB_REMEDY_KEEP = 1 << 1,   /* the earlier side's stands for both */
  FB_REMEDY_TAKE = 1 << 2,   /* the part's stands for both */
} FbRemedy;

typedef struct
{
  FbFindingKind kind;
  guint place; /* the line of a tag list, or the number of a part from 1; or 0 */
  char *name;  /* of the item, or empty */
  char *text;
  FbRemedy remedies;
} FbFinding;

typedef struct
{
  char *commands;      /* one edit, empty if there is nothing to do; NULL if there is a refusal */
  GPtrArray *findings; /* of FbFinding, by kind */
  guint counts[FB_N_FINDING_KINDS];
} FbProposal;

FbProposal *fb_proposal_new (void);
void fb_proposal_free (FbProposal *self);

/* Returns: (transfer none). */
FbFinding *fb_proposal_add (FbProposal *self, FbFindingKind kind, guint place, const char *name,
                            const char *format, ...) G_GNUC_PRINTF (5, 6);

/* Adds findings on what @edit has done. */
typedef void (*FbReviewFunc) (const FbEdit *edit, gpointer user_data);

/* Unless there is a refusal already, tries @commands on @model, which is left as it was. They become the
 * proposal's, or what is wrong with them becomes a refusal. @review may be NULL. */
void fb_proposal_finish (FbProposal *self, FbModel *model, const char *commands, FbReviewFunc review,
                         gpointer user_data);

/* The model that @text makes, such as that of fb_print_model(). Proposals are made on such a copy, on any
 * thread. Returns: (transfer full). */
FbModel *fb_model_new_from_text (const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbProposal, fb_proposal_free)
