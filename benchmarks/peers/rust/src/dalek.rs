use crate::{arrays, job, job_to_bytes, Job, Task};
use curve25519_dalek::edwards::{CompressedEdwardsY, EdwardsPoint};
use curve25519_dalek::ristretto::{CompressedRistretto, RistrettoPoint};
use curve25519_dalek::traits::{MultiscalarMul, VartimeMultiscalarMul};
use curve25519_dalek::Scalar;

fn decode(bytes: [u8; 32]) -> EdwardsPoint {
    CompressedEdwardsY(bytes).decompress().unwrap()
}

fn encode(point: EdwardsPoint) -> [u8; 32] {
    point.compress().to_bytes()
}

fn secret_ristretto_sum(task: &Task, k: Vec<Scalar>) -> Job {
    let n = task.terms;
    let p: Vec<_> = arrays(&task.points).into_iter().map(|p| CompressedRistretto(p).decompress().unwrap()).collect();
    job(
        move |i| RistrettoPoint::multiscalar_mul(&k[i * n..][..n], &p[i * n..][..n]),
        |point| point.compress().to_bytes().to_vec(),
    )
}

pub fn prepare(task: &Task) -> Job {
    let n = task.terms;
    let encoded = arrays(&task.points);
    let k: Vec<_> = arrays(&task.scalars).into_iter().map(Scalar::from_bytes_mod_order).collect();
    if task.job == "secret ristretto255 sum" {
        return secret_ristretto_sum(task, k);
    }
    let p: Vec<_> = encoded.iter().copied().map(decode).collect();
    let answer = |point| encode(point).to_vec();
    match task.job {
        "product" => job_to_bytes(move |i| encode(p[i] * k[i])),
        "key" => job_to_bytes(move |i| encode(EdwardsPoint::mul_base(&k[i]))),
        "double product" => job_to_bytes(move |i| {
            encode(EdwardsPoint::vartime_double_scalar_mul_basepoint(&k[2 * i + 1], &p[i], &k[2 * i]))
        }),
        "decode" => job(move |i| decode(encoded[i]), answer),
        "secret sum" => job(move |i| EdwardsPoint::multiscalar_mul(&k[i * n..][..n], &p[i * n..][..n]), answer),
        "sum" => job(move |i| EdwardsPoint::vartime_multiscalar_mul(&k[i * n..][..n], &p[i * n..][..n]), answer),
        other => panic!("dalek has no job called {other}"),
    }
}
