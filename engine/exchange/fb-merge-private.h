/* Every item of every side claims its name. Claims to one name join or clash, and what wins is declared in
 * the project by that name, so that the wires of all sides meet. */
#pragma once

#include "engine/exchange/fb-merge.h"
#include "engine/model/fb-edit.h"
#include "engine/model/fb-tree.h"

struct FbMergePart
{
  char *title;
  char *text;          /* that makes its model */
  GHashTable *outside; /* see fb_model_new_with_stand_ins() */
  GPtrArray *untyped;  /* the tags to which a tag list gives no type */
  FbProposal *reading; /* of a tag list, for its warnings; else NULL */
};

typedef struct
{
  guint place; /* 0 for the project */
  const char *title;
  FbModel *model;      /* a part's is a copy, which the merge makes fit */
  GHashTable *outside; /* NULL for the project */
  FbTree *tree;
} FbSide;

typedef struct FbClaim FbClaim;

struct FbClaim
{
  const FbSide *side;
  const FbItem *item;
  FbClaim *next;   /* of a later side */
  gboolean yields; /* another side's item stands for it; of a variable, another side's writer */
};

typedef struct
{
  FbSide *sides;
  guint n_sides;
  const GArray *choices;
  GHashTable *claims; /* the first to each name */
  FbProposal *proposal;
  GString *changes; /* of the project's items */
  GString *drops;
  GString *declarations;
  GHashTable *redrawn; /* the IDs of the project's composites that a part replaces */
  guint n_stated_ids;
} FbMerge;

static inline gboolean
fb_side_is_stand_in (const FbSide *self, const FbItem *item)
{
  return self->outside != NULL && g_hash_table_contains (self->outside, item->name);
}

/* @side's claim to the name of @item, or NULL. */
FbClaim *fb_merge_find_claim (const FbMerge *self, const FbSide *side, const FbItem *item);

/* Reports the clash of @later with @earlier, which @text describes. Returns the one that wins: the earlier,
 * unless the user chose otherwise. */
FbClaim *fb_merge_contest (FbMerge *self, FbClaim *earlier, FbClaim *later, const char *text);

/* Reports that the item of @claim comes as it is. */
void fb_merge_report_new (FbMerge *self, const FbClaim *claim);

/* Before any name is claimed, these fit the parts' copies to the sides before them. */
void fb_merge_lay_out (FbMerge *self, const FbSide *part, FbEdit *edit);
char *fb_merge_make_name (const FbMerge *self, const char *base);

/* These take the first of the claims to a name, which are all of one kind. Modules go before variables. */
void fb_merge_settle_items (FbMerge *self, FbClaim *first);
void fb_merge_join_variables (FbMerge *self, FbClaim *first);

void fb_merge_check_outside_tags (FbMerge *self, const FbSide *part);

/* An FbReviewFunc for an FbMerge: warns of the wires and live values that its edit does not keep. */
void fb_merge_review (const FbEdit *edit, gpointer merge);

/* Declares what has won of @part, but for its variables. */
void fb_merge_declare_items (FbMerge *self, const FbSide *part);
