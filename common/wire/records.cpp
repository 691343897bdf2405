#include "common/wire/records.h"

#include "common/serial/packing.h"

namespace thresher {

std::string encodeRecord(const Record& record) {
    return pack(record);
}

Record decodeRecord(std::string_view bytes) {
    auto record = unpack<Record>(bytes);
    if (const auto* metrics = std::get_if<MetricsRecord>(&record)) {
        const auto rows = metrics->steps.size();
        if (rows == 0 || metrics->times.size() != rows || metrics->values.size() != rows * metrics->names.size()) {
            throw std::invalid_argument("the columns of a metrics record differ in length");
        }
    }
    return record;
}

} // namespace thresher
