#include "engine/commands/fb-print.h"
#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-tag-list.h"
#include "tests/engine/fb-scratch.h"

#include <unistd.h>

#define assert_has(text, word) g_assert_nonnull (strstr (text, word))

static FbProposal *
propose (const char *script, const char *csv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbModel) model = fb_model_new_from_text (script, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (fb_scratch_write ("tags.csv", csv));
  g_autoptr (FbTagList) list = fb_tag_list_load (file, NULL, NULL, &error);
  g_autofree char *before = fb_print_model (model);
  g_autofree char *after = NULL;
  FbProposal *proposal;

  g_assert_no_error (error);
  proposal = fb_tag_list_propose (list, model);
  after = fb_print_model (model);
  g_assert_cmpstr (after, ==, before);
  return proposal;
}

static void
assert_imports (const char *script, const char *csv, const char *commands)
{
  g_autoptr (FbProposal) proposal = propose (script, csv);

  g_assert_cmpstr (proposal->commands, ==, commands);
}

static void
test_dialects (void)
{
  static const char *const files[] = {
    "tag,desc,unit,type,value,low,high,system,flags\n"
    "汽包水位,\"Level,\ndrum\",\"2\"\" "
    "w.c.\",real,1.5,-0.25,1000,FW,\"panel,operator\"\nRUN,,,bool,true,,,,\n",
    "\xef\xbb\xbf FLAGS ; Sys ;HIGH;Low;Value;Type;Unit;Desc;\u00a0TagName\u3000;;\r\n"
    "Operator PANEL;FW;1000;-0,25;1,5;REAL;2\" w.c.;\"Level,\r\ndrum\"; 汽包水位 "
    ";;\r\n;;;;WAHR;Bool;;;RUN;;\r\n",
    "Plant 3\t\t\n\"Tag\" "
    "list\nTag\tMontag\n\n\t\t\nNo.\ttag\ttype\tvalue\tdesc\tunit\tlow\thigh\tsys\tflags\n\n"
    "1\t汽包水位\t\t1,500\t\"Level,\ndrum\"\t2\" "
    "w.c.\t−0,25\t1E+03\tFW\tpanel，operator\n\t\t\n2\tRUN\tbool\tTRUE",
    "sep=|\rtag|type|value|desc|unit|low|high|sys|flags\r"
    "汽包水位||1.500|\"Level,\ndrum\"|2\" w.c.|-.25|1000|FW|panel;operator\r"
    "tag|type|value|desc|unit|low|high|sys|flags\rRUN|bool|1\r",
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    assert_imports ("", files[i],
                    "var 汽包水位 value=1.5 unit=\"2\\\" w.c.\" low=-0.25 high=1000 flags=panel,operator "
                    "system=FW desc=\"Level,\\ndrum\"\nvar RUN type=bool value=true\n");
}

static void
test_numbers_are_never_guessed (void)
{
  static const char *const cases[][2] = {
    { "tag;value\nA;1.250\n", "ambiguous" },
    { "tag;value\nA;1,250\n", "ambiguous" },
    { "tag;value;low\nA;1.250;0,5\n", "ambiguous" },
    { "tag\tvalue\tlow\nA\t12,500\t0.5\n", "ambiguous" },
    { "tag;value;low;high\nA;1,250;0,5;2.5\n", "ambiguous" },
    { "tag;value\nA;1.234,5\n", "thousands" },
    { "tag;value\nA;1 234\n", "thousands" },
    { "tag;value\nA;1\u202f234,5\n", "thousands" },
    { "tag;value\nA;1'234.5\n", "thousands" },
    { "tag,value\nA,\"1,234\"\n", "thousands" },
    { "tag,value\nA,\"1,234,567.5\"\n", "thousands" },
    { "tag,value,\nA,1,5\n", "no heading" },
    { "tag,value\nA,50%\n", "not a number" },
    { "tag,value\nA,#N/A\n", "not a number" },
    { "tag,value\nA,1e999\n", "finite" },
    { "tag,low\nA,nan\n", "finite" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FbProposal) proposal = propose ("", cases[i][0]);
      const FbFinding *finding = g_ptr_array_index (proposal->findings, 0);

      g_assert_null (proposal->commands);
      g_assert_cmpuint (finding->place, ==, 2);
      assert_has (finding->text, cases[i][1]);
    }
  assert_imports ("", "tag,value\nA,1.250\n", "var A value=1.25\n");
  assert_imports ("", "tag;value\nA;1,250\nB;0,125\n", "var A value=1.25\nvar B value=0.125\n");
}

static void
test_doubts_are_said (void)
{
  g_autoptr (FbProposal) proposal =
      propose ("", "tag;value;high;ｔｙｐｅ\nA;0.5;1.600\nB;1.250;－２;ＲＥＡＬ\nTotal;;2");

  g_assert_cmpstr (proposal->commands, ==,
                   "var A value=0.5 high=1.6\nvar B value=1.25 high=-2\nvar Total high=2\n");
  g_assert_cmpuint (proposal->counts[FB_FINDING_WARNING], ==, 2);
  assert_has (((const FbFinding *) g_ptr_array_index (proposal->findings, 0))->text, "“1.600”");
  assert_has (((const FbFinding *) g_ptr_array_index (proposal->findings, 1))->text, "sum");
}

static void
test_every_bad_row_is_named (void)
{
  static const struct
  {
    guint line;
    const char *word;
  } expected[] = { { 6, "line 3" }, { 7, "no tag" },  { 8, "“A B”" },  { 9, "“text”" }, { 10, "bool" },
                   { 11, "above" }, { 12, "“pnel”" }, { 13, "taken" }, { 14, "N.in" },  { 15, "“C/u”" } };
  g_autoptr (FbProposal) proposal = propose (
      "var B type=bool\nmodule N Not in=B\ncomposite C",
      "Title\r\ntag,type,value,low,high,flags,desc\r\nA,,,,,,\"two\r\nlines\"\r\n\r\na\r\n,int\r\nA B\r\n"
      "T,text\r\nU,bool,2\r\nV,,,2,1\r\nW,,,,,pnel\r\nN\r\nB,real\r\nC/u\r\nGOOD\r\n");

  g_assert_null (proposal->commands);
  g_assert_cmpuint (proposal->counts[FB_FINDING_REFUSAL], ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      const FbFinding *finding = g_ptr_array_index (proposal->findings, i);

      g_assert_cmpuint (finding->place, ==, expected[i].line);
      assert_has (finding->text, expected[i].word);
    }
}

static void
assert_unreadable (const char *path, const char *encoding, const char *word)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;

  g_assert_null (fb_tag_list_load (file, encoding, NULL, &error));
  assert_has (error->message, word);
}

static void
test_what_is_no_list (void)
{
  static const char *const cases[][2] = {
    { "", "“tag”" },
    { "name,desc\nA,b\n", "“tag”" },
    { "Tag,desc,TAGNAME\n", "“TAGNAME”" },
    { "tag,desc\nA,\"open\nB,b\n", "line 2" },
    { "tag,desc\nA,a\nB,\"open\nC,\"c\"\n", "line 3" },
    { "tag,unit\nA,\xb0\x43\n", "not UTF-8" },
    { "tag,unit\nA,\xe6\xb1", "not UTF-8" },
  };
  const char *big = fb_scratch_write ("big.csv", "tag\n");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_unreadable (fb_scratch_write ("bad.csv", cases[i][0]), NULL, cases[i][1]);
  assert_unreadable (big, "KLINGON", "“KLINGON”");
  g_assert_cmpint (truncate (big, FB_MAX_CSV_BYTES + 1), ==, 0);
  assert_unreadable (big, NULL, "256 MB");
}

static void
test_encodings (void)
{
  static const char utf16[] = "\xff\xfet\0a\0g\0\n\0\x7d\x6c\x05\x53";
  const char *paths[] = { fb_scratch_write ("gb.csv", "tag\n\xc6\xfb\xb0\xfc"),
                          fb_scratch_path ("wide.csv") };
  const char *names[] = { "gb18030", "UTF-16" };

  g_assert_true (g_file_set_contents (paths[1], utf16, sizeof utf16 - 1, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (paths[i]);
      g_autofree char *text = fb_csv_load (file, names[i], NULL, NULL);

      g_assert_cmpstr (text, ==, "tag\n汽包");
      assert_unreadable (paths[i], NULL, "not UTF-8");
    }
}

static void
test_only_its_columns_change (void)
{
  const char *script = "var A value=2 unit=m desc=Old high=5\nvar B unit=s\nvar C value=3 unit=kg\n"
                       "sheet S system=FW\nvar D sheet=S";
  g_autoptr (FbProposal) proposal = propose (script, "tag,unit,value,note\na,mm,\nB,s,0\nC,,4\nE\n");

  g_assert_cmpstr (proposal->commands, ==, "edit A unit=mm\nedit C value=4 unit=\"\"\nvar E\n");
  g_assert_cmpuint (proposal->counts[FB_FINDING_CHANGED], ==, 2);
  g_assert_cmpuint (proposal->counts[FB_FINDING_UNCHANGED], ==, 1);
  g_assert_cmpuint (proposal->counts[FB_FINDING_NEW], ==, 1);
  g_assert_cmpuint (proposal->counts[FB_FINDING_WARNING], ==, 1);
  assert_imports (script, "tag,system\nD,FW\nA,FW\n", "edit A system=FW\n");
}

static void
test_export_comes_back (void)
{
  const char *script = "var A value=-1.125 unit=- desc=\"=1+1\"\n"
                       "var -B type=bool value=true flags=panel,local system=@x desc=\"'=quoted\"\n"
                       "var C type=int value=1000 low=0.1 high=1e+300 desc=\"\tx\"\n"
                       "var D unit=+ desc=\"\\r=x\"\n"
                       "var E value=0.30000000000000004 desc=\" a; \\\"b\\\",\\nc \"\n"
                       "var tag desc='plain\n";
  g_autoptr (FbModel) model = fb_model_new_from_text (script, NULL);
  g_autofree char *csv = fb_tag_list_print (model);
  g_autoptr (FbProposal) proposal = propose ("", csv);
  g_autoptr (FbModel) again = fb_model_new_from_text (proposal->commands, NULL);
  g_autofree char *expected = fb_print_model (model);
  g_autofree char *got = fb_print_model (again);

  assert_has (csv, "\r\nA,'=1+1,'-,real,-1.125,,,,\r\n'-B,''=quoted,,bool,true,,,'@x,\"panel,local\"\r\n");
  assert_has (csv, "C,\"'\tx\",");
  assert_has (csv, "D,\"'\r=x\",'+,");
  g_assert_cmpstr (got, ==, expected);
  assert_imports (script, csv, "");
}

static void
test_usual_words (void)
{
  static const char *const files[] = {
    "Tag Name,Description,Data_Type,Initial Value,Low,High\nA,水位,Float,1,0,9\nB,,BOOLEAN\nC,,Integer\n",
    "位号,描述,类型,初值,量程下限,量程上限\nA,水位,模拟量,1,0,9\nB,,开关量\nC,,整型\n",
    "点名,说明,type,值,下限,上限\nA,水位,Analog,1,0,9\nB,,digital\nC,,DINT\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    assert_imports ("", files[i], "var A value=1 low=0 high=9 desc=水位\nvar B type=bool\nvar C type=int\n");
}

static void
test_a_live_value_is_warned_of (void)
{
  g_autoptr (FbProposal) proposal =
      propose ("var SP value=1 flags=operator\nvar SAME value=1 flags=panel\nvar K",
               "tag,value,unit\nK,2\nSAME,1,m\nSP,14.5\nNEW,3\n");
  const FbFinding *finding = g_ptr_array_index (proposal->findings, 0);

  g_assert_cmpuint (proposal->counts[FB_FINDING_WARNING], ==, 1);
  g_assert_cmpstr (finding->name, ==, "SP");
  assert_has (finding->text, "live value becomes 14.5");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tag-list/dialects", test_dialects);
  g_test_add_func ("/tag-list/numbers-are-never-guessed", test_numbers_are_never_guessed);
  g_test_add_func ("/tag-list/doubts-are-said", test_doubts_are_said);
  g_test_add_func ("/tag-list/every-bad-row-is-named", test_every_bad_row_is_named);
  g_test_add_func ("/tag-list/what-is-no-list", test_what_is_no_list);
  g_test_add_func ("/tag-list/usual-words", test_usual_words);
  g_test_add_func ("/tag-list/a-live-value-is-warned-of", test_a_live_value_is_warned_of);
  g_test_add_func ("/tag-list/encodings", test_encodings);
  g_test_add_func ("/tag-list/only-its-columns-change", test_only_its_columns_change);
  g_test_add_func ("/tag-list/export-comes-back", test_export_comes_back);
  return g_test_run ();
}
