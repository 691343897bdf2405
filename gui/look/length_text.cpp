#include "gui/look/length_text.h"

#include <QCoreApplication>

#include <map>

namespace thresher::gui {
namespace {

struct Lengths {
    Q_DECLARE_TR_FUNCTIONS(Lengths)
};

} // namespace

QString lengthText(const QString& number, const QString& unit) {
    // Not Qt's plurals, which take only an int: a count of records may be larger.
    const std::map<QString, std::pair<QString, QString>> phrases{
        {"epochs", {Lengths::tr("1 epoch"), Lengths::tr("%1 epochs")}},
        {"batches", {Lengths::tr("1 batch"), Lengths::tr("%1 batches")}},
        {"records", {Lengths::tr("1 record"), Lengths::tr("%1 records")}}};
    const auto known = phrases.find(unit);
    if (known == phrases.end()) {
        return (number + " " + unit).trimmed();
    }
    return number == "1" ? known->second.first : known->second.second.arg(number);
}

} // namespace thresher::gui
