#include "gui/look/plain_table.h"
#include "gui/models/trial_filter.h"
#include "gui/models/trial_groups.h"
#include "tests/support/suite.h"

namespace thresher::test {

/// Numbers, filters, groups and exported tables, without a window.
class TableTextTest : public QObject {
    Q_OBJECT

    using Kind = gui::ColumnKind;

    static QString columnOf(const std::vector<double>& values) {
        QStringList texts;
        std::ranges::for_each(values, [&](double value) { texts << gui::NumberFormat(values).text(value); });
        return texts.join(' ');
    }

    static gui::ColumnTitles titles() {
        gui::ColumnTitles titles;
        titles.names.add(api::TrialColumn{Kind::Hyperparameter, "x"});
        return titles;
    }

    static bool holds(const QString& text, const Json& cell) {
        const gui::TrialFilter filter(text, titles());
        QCOMPARE(filter.problem(), "");
        return filter.accepts([&](const api::TrialColumn& /*column*/) { return cell; });
    }

private Q_SLOTS:
    static void cleanup() { QLocale::setDefault(QLocale::c()); }

    static void aColumnsNumbersAreWrittenAlike() {
        QCOMPARE(columnOf({0.243, 0.1664, 1.5, 1.8e6, NAN}), "0.2430 0.1664 1.5000 1.80e6 NaN");
        QCOMPARE(columnOf({0.0007613, 0.002334, 0.03}), "7.61e-4 2.33e-3 3.00e-2");
        QCOMPARE(columnOf({0, 0.1, -0.5}), "0.0 0.1 -0.5");
        QCOMPARE(columnOf({1e-3, 3e-4}), "1e-3 3e-4");
        QCOMPARE(gui::NumberFormat({1, 2}).text(0.26), "0.26");
    }

    static void termsCompareAsTheTableReads() {
        QVERIFY(holds("x=7.61e-4", 0.0007613) && !holds("x=0.1", 0.14) && !holds("x=1e3", 1001));
        QVERIFY(holds("x=a,B", "b") && holds("x~res", "ResNet") && holds("x!=1", Json()) && !holds("x<1", NAN));
        QVERIFY(holds("paused", "waiting") && !holds("waiting", "paused") && holds("duration>=1.5min", 90));
        QCOMPARE(gui::TrialFilter("x>big", titles()).problem(), "“big” is no number to compare x with.");
        QCOMPARE(gui::TrialFilter("state=done", titles()).problem(), "state is never “done”.");
        QLocale::setDefault(QLocale::German);
        QVERIFY(holds("x=0,5", 0.5) && !holds("x=0,5", 5) && holds("x=64,128", 128) && holds("trial=3,7", 7));
    }

    static void groupsRankByMedianAndCountNaNAsTheWorst() {
        std::vector<gui::GroupMember> members;
        for (const auto& [name, value] :
             {std::pair{"a", 0.99}, {"a", NAN}, {"a", NAN}, {"b", 0.5}, {"b", 0.7}, {"b", NAN}}) {
            members.push_back({TrialId{std::ssize(members)}, {Json(name)}, value});
        }
        const std::vector<api::TrialColumn> columns{api::TrialColumn{Kind::Hyperparameter, "x"}};
        auto groups = gui::groupsOf(members, columns, titles(), false, true);
        QCOMPARE(groups.front().name, "x = b");
        QVERIFY(groups[0].median == 0.5 && groups[0].best == 0.7 && groups[0].diverged == 1);
        QVERIFY(std::isnan(groups[1].median) && groups[1].best == 0.99 && groups[1].diverged == 2);

        members.clear();
        for (int x = 1; x <= 20; ++x) {
            members.push_back({TrialId{x}, {Json(x)}, x});
        }
        groups = gui::groupsOf(members, columns, titles(), true, true);
        QCOMPARE(groups.size(), 5U);
        QCOMPARE(groups.back().name, "x = 17 – 20");
    }

    static void usersTextStaysText() {
        const std::vector<Json> cells{"[a]_b|<i>\n\\x{$5%}&#^~", -7.613e-4};
        const auto table = gui::PlainTable::of(
            titles(), {{Kind::Name}, {Kind::Hyperparameter, "x"}}, 1,
            [&](int /*row*/, const auto& column) { return cells[column.kind == Kind::Name ? 0 : 1]; });
        QCOMPARE(table.toLatex().split('\n').at(5),
                 R"({[}a]\_b\textbar{}\textless{}i\textgreater{} \textbackslash{}x\{\$5\%\}\&\#)"
                 R"(\textasciicircum{}\textasciitilde{} & $-7.61\times10^{-4}$ \\)");
        QCOMPARE(table.toMarkdown(), "| Name | x |\n| --- | ---: |\n"
                                     "| \\[a\\]\\_b\\|\\<i\\> \\\\x{\\$5%}\\&#^\\~ | -7.61e-4 |\n");
        QVERIFY(table.toCsv().endsWith(",-0.0007613\n"));
    }
};

const bool hasTableTextTest = addSuite<TableTextTest>("table_text");

} // namespace thresher::test

#include "table_text_test.moc"
