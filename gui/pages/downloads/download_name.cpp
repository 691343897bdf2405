#include "gui/pages/downloads/download_name.h"

#include <QRegularExpression>

namespace thresher::gui {

std::string downloadNameOf(const QString& experimentName, TrialId trial) {
    constexpr qsizetype longestName = 40;
    // Letters and digits alone make a name that needs no quotes in a shell, and cannot leave its folder.
    static const QRegularExpression gaps(R"([^\p{L}\p{N}_]+)");
    QStringList words = QString::fromStdU32String(experimentName.toStdU32String().substr(0, longestName))
                            .split(gaps, Qt::SkipEmptyParts);
    words << "trial" << QString::number(numberOf(trial));
    return words.join('-').toStdString();
}

} // namespace thresher::gui
