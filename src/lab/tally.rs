//! A count of posts by how they were read.

#[derive(Default)]
pub struct Tally {
    right: usize,
    asked: usize,
    missed: usize,
    misread: usize,
}

impl Tally {
    pub fn add(&mut self, is_right: bool, got: &str) {
        match got {
            _ if is_right => self.right += 1,
            _ if got.starts_with("ask") => self.asked += 1,
            "talk" | "command" => self.missed += 1,
            _ => self.misread += 1,
        }
    }

    pub fn print(&self, name: &str) {
        let counts = [self.right, self.asked, self.missed, self.misread];
        let posts: usize = counts.iter().sum();
        let [right, asked, missed, misread] = counts.map(|count| 100.0 * count as f64 / posts as f64);
        println!(
            "{name}: {posts} posts, {right:.1}% right, {asked:.1}% asked, {missed:.1}% missed, {misread:.2}% misread"
        );
    }
}
