#include "gui/models/line_diff.h"
#include "tests/support/viewer.h"

namespace thresher::test {

/// The comparison of trials.
class ComparisonTest : public QObject, Viewer {
    Q_OBJECT

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    static void aDiffHasTheChangesAndTheirSurroundings() {
        const auto diff = [](const QString& before, const QString& after) {
            QString text;
            for (const gui::DiffLine& line : gui::diffLines(before.split(' '), after.split(' '), 1)) {
                text += std::array{" ", " -", " +", " …"}.at(static_cast<std::size_t>(line.kind)) + line.text;
            }
            return text.trimmed();
        };
        QCOMPARE(diff("a b c", "a b c"), "");
        QCOMPARE(diff("a b c d e f g h", "a b X d e f g h i"), "… b -c +X d … h +i");
        QCOMPARE(diff("a a", "a a a"), "… a +a");
    }
};

const bool hasComparisonTest = addSuite<ComparisonTest>("comparison");

} // namespace thresher::test

#include "comparison_test.moc"
