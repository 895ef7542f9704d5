from django.db import migrations

# Row-level, because a trigger on TRUNCATE would also stop tests from emptying their database.
FORWARD = """
CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE restrict_violation
        USING MESSAGE = 'A ledger entry is never changed or deleted. Reverse it instead.';
END
$$;
CREATE TRIGGER ledger_is_permanent BEFORE UPDATE OR DELETE ON members_entry
    FOR EACH ROW EXECUTE FUNCTION refuse_ledger_change();
"""


class Migration(migrations.Migration):
    dependencies = [("members", "0001_initial")]

    operations = [migrations.RunSQL([FORWARD], ["DROP FUNCTION refuse_ledger_change CASCADE"])]
