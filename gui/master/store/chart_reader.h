#pragma once

#include "common/series/middle.h"
#include "gui/master/store/reader.h"

namespace thresher {

/// Reduces series to what a chart can show.
class ChartReader {
public:
    ChartReader(Database& database, const ReadContext& context)
        : m_database(database), m_blocks(database, context), m_reader(database, context) {}

    api::Curves read(const api::GetCurves& request);
    api::Records read(const api::GetRecords& request);

private:
    using Block = BlockReader::Block;
    using Level = BlockReader::Level;

    std::vector<Block> blocksToChart(TrialId trial, const api::GetCurves& request);
    void placeInTime(Block& block, Millis origin);
    Curve curveOf(TrialId trial, const std::vector<Block>& blocks, StepRange range, const api::GetCurves& request);
    std::vector<PlacedValue> memberOf(TrialId trial, const api::GetCurves& request);
    Band bandOf(const std::vector<TrialId>& group, const api::GetCurves& request);

    Database& m_database;
    BlockReader m_blocks;
    Reader m_reader;
};

} // namespace thresher
