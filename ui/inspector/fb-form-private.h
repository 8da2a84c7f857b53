#pragma once

#include "ui/inspector/fb-form.h"

struct _FbForm
{
  GtkWidget parent_instance;

  FbSession *session;
  GArray *ids; /* of FbId */
  FbId instance;
  FbFormFunc declare;
  FbWatch *watch;
  GArray *watched;  /* of FbRef */
  GHashTable *rows; /* from identity to child */
  guint typing_timeout;

  /* While the rows are being declared. */
  GtkWidget *last_row;
  const char *heading; /* that waits for a row */
  GArray *read;
  GHashTable *tallies;           /* with several items: from a field's identity to what they say of it */
  guint census[FB_N_ITEM_KINDS]; /* how many items are of each kind */
  const FbItem *tallied; /* the item whose fields are being counted, before any row is made; or NULL */
};

void fb_form_refresh (FbForm *self);

/* The same, once the typing pauses. */
void fb_form_refresh_soon (FbForm *self);

/* Puts @row, which may be new, after those declared so far. */
void fb_form_place_row (FbForm *self, const char *identity, GtkWidget *row);

/* Handlers of a field's signals. */
void fb_form_commit (FbForm *self, FbField *field);
void fb_form_expose (FbForm *self, FbField *field);

/* Gives a new @field what fb_form_leave() kept of it. */
void fb_form_restore_draft (FbForm *self, FbField *field);
